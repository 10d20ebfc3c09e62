"""An amount as piles of chips."""

#: The style sheet has a colour for each.
DENOMINATIONS = (1, 5, 25, 100, 500, 1_000, 5_000, 25_000, 100_000, 500_000)
_MOST_PILES, _TALLEST = 3, 9


def piles(chips: int, least: int = 1) -> list[tuple[int, int]]:
    """The largest few: the place of each among the denominations, and how many chips it has.

    The first has `least` or more, so that a stack of 500 need not be one chip.
    """
    found: list[tuple[int, int]] = []
    for place, worth in reversed(list(enumerate(DENOMINATIONS))):
        count = chips // worth
        if count >= (1 if found or not place else least):
            found.append((place, min(count, _TALLEST)))
            chips %= worth
    return found[:_MOST_PILES]
