import tomllib
from random import Random

import pytest
import tomli_w
from pokerkit import Automation

from engine.phh import referee
from tests.phh.manual import EXAMPLE, pokerkit_names

FIELDS = {k: v for k, v in tomllib.loads(EXAMPLE).items() if k != "finishing_stacks"}
ACTIONS = FIELDS["actions"]
RESULT = "495 460 545"


def ruling(**changes):
    fields = {name: value for name, value in (FIELDS | changes).items() if value is not None}
    (only,) = referee(tomli_w.dumps(fields))
    return str(only)


def edited(edits):
    """The example's actions, with those at these positions replaced."""
    return [edits.get(position, action) for position, action in enumerate(ACTIONS, 1)]


@pytest.mark.parametrize(
    "edits",
    [
        {},
        {3: "d dh p3 kh 6S 4d 3c AH", 4: "  P3  CBR  20.0  # opens"},
        {3: "d dh p3 10h6s4d3cAh", 8: "p3 sd Th"},
        {3: "d dh p3 ??????????"},
        {8: "p3 sd ??"},
        {7: "p2 sd QsJs", 9: "d dh p2 9d??"},
        {8: ACTIONS[8], 9: ACTIONS[7]},
        {14: ACTIONS[14], 15: ACTIONS[13]},
        {15: "p3 sm -"},
        {15: "p3 sm"},
        {15: "# cards speak"},
    ],
)
def test_other_spellings_of_a_hand_give_the_same_stacks(edits):
    assert ruling(actions=edited(edits)) == RESULT


@pytest.mark.parametrize(
    "changes",
    [
        {"antes": 0, "blinds_or_straddles": [5, 10]},
        {"starting_stacks": [500.0] * 3, "finishing_stacks": [495, 460, 545]},
        {"_rules": {"betting": "limit", "cap": 5}, "author": "Ann", "_notes": {"a": 1}},
    ],
)
def test_other_spellings_of_the_fields_give_the_same_stacks(changes):
    assert ruling(**changes) == RESULT


@pytest.mark.parametrize(
    ("position", "action", "reason"),
    [
        (4, "p3 cbr 30", "A raise must be to 20."),
        (4, "p3 cbr 20.5", "An amount is a whole number"),
        (4, "p1 cc", "It is p3's turn to bet."),
        (4, "p4 cc", "The players are p1 to p3."),
        (4, "Ann cc", "A player is written p1"),
        (4, "p3 raises 20", "An action is one of"),
        (4, "d db AsKsQs", "Lowball has no board"),
        (4, "p3 sd", "It is time to bet"),
        (4, "p3 sm -", "It is not yet the showdown"),
        (4, "d dh p3 2h", "p3 is owed no cards, not 1."),
        (3, "p3 cc", "p3 has yet to be dealt 5 cards."),
        (3, "d dh p3 Kh6s4d3cA", "A card is a rank and a suit"),
        (3, "d dh p3 KhKh4d3cAh", "Kh is written twice."),
        (3, "d dh p3 Jk6s4d3cAh", "This pack has no joker."),
        (7, "p3 sd", "It is p2's turn to draw."),
        (7, "p2 cc", "It is time to draw"),
        (7, "p2 sd ????????????", "A hand has only five cards"),
        (7, "p2 sd Ah??", "Ah was already dealt to p3."),
        (8, "p3 sd Qh", "p3 does not hold Qh."),
        (10, "d dh p3 Kh", "p3 threw Kh away."),
        (10, "d dh p3 6s", "6s was already dealt to p3."),
        (10, "p2 cc", "p3 has yet to be dealt 1 card."),
        (11, "p2 f", "There is no bet to you."),
        (14, "p2 sm Kh7h5s3d2c", "Kh was already dealt to p3."),
        (14, "p2 sm 9d7h5s3d", "A hand is five cards, not 4."),
        (14, "p2 sm", "There is no mucking"),
        (14, "p1 sm 9d7h5s3d2c", "p1 has folded."),
        (14, "p2 cc", "The hand is over."),
        (15, "p3 sm 2h6s4d3cAh", "p3 holds 8c, which is not among these cards."),
        (15, "p3 sm 2h????????", "These are not the cards that p3 holds."),
    ],
)
def test_an_illegal_action_is_named_with_its_position_and_reason(position, action, reason):
    expected = f'error: action {position}, "{action}": {reason}'
    assert ruling(actions=edited({position: action})).startswith(expected)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"finishing_stacks": [500] * 3}, "is [500, 500, 500], but the hand ends with [495, 460"),
        ({"variant": "NT", "small_bet": None}, "The variant must be ace-to-five"),
        ({"variant": None}, "missing required field `variant`"),
        ({"variant": "NA5L1D"}, "NA5L1D needs the field min_bet"),
        ({"big_bet": 30}, "big_bet is 30"),
        ({"small_bet": 5}, "must be an even number"),
        ({"antes": [1, 0, 0]}, "antes is [1, 0, 0]"),
        ({"blinds_or_straddles": [5, 10, 20]}, "need [5, 10, 0]"),
        ({"blinds_or_straddles": [5, 10, 20], "_kill": 3}, "without the kill"),
        ({"starting_stacks": [500]}, "two to six players"),
        ({"starting_stacks": [500, 0, 500]}, "p2 has 0"),
        ({"starting_stacks": [500, 0.5, 500]}, "`starting_stacks[1]`"),
        ({"actions": "p1 f"}, "`actions`"),
        ({"actions": [""] * 10_001}, "10,000 actions at most"),
        ({"_rules": {"jokers": True}}, "unknown field `jokers`"),
        ({"_rules": {"sevens": "on"}}, "`sevens`"),
        ({"_rules": {"betting": "no_limit"}}, "but the variant is limit"),
        ({"_rules": {"ante": 2}}, "need [2, 2, 2]"),
        ({"_kill": 4}, "_kill must be the number of a player"),
        ({"_kill": 3, "variant": "NA5L1D", "min_bet": 10}, "limit games with blinds only"),
        ({"_refunded": True}, "played to its end"),
    ],
)
def test_a_wrong_field_is_named(changes, cause):
    assert ruling(**changes).startswith("error: ")
    assert cause in ruling(**changes)


def test_a_hand_that_stops_before_its_end_is_unfinished():
    assert {ruling(actions=ACTIONS[:count]) for count in range(14)} == {"unfinished"}


@pytest.mark.parametrize(
    ("changes", "actions", "result"),
    [
        ({"blinds_or_straddles": [10, 10, 5]}, ["p3 f", "p1 cbr 20", "p2 f"], "515 490 495"),
        ({"blinds_or_straddles": [], "antes": 2}, ["p1 cbr 10", "p2 f", "p3 f"], "504 498 498"),
        ({"_kill": 3}, ["p3 cbr 40", "p1 f", "p2 f"], "495 490 515"),
        ({"big_bet": 10}, [*ACTIONS[3:11], "p3 cbr 10", "p2 f"], "495 480 525"),
        (
            {"variant": "NA5L1D", "min_bet": 10, "starting_stacks": [2000] * 3},
            ["p3 cbr 1,000", "p1 f", "p2 f"],
            "1995 1990 2015",
        ),
    ],
)
def test_the_standard_fields_imply_their_switches(changes, actions, result):
    assert ruling(actions=ACTIONS[:3] + actions, **changes) == result


def six_draw_five(fourth, fifth, *, first_throws="As2s3s4s5s", then=()):
    """The stock runs short at p5, after p1 has thrown a wheel and p5 its kings."""
    unknown = "??" * 5
    held = ["As2s3s4s5s", unknown, unknown, unknown, "KsKhKdKcQs", "9h8h7h6h5h"]
    drawn = [unknown, unknown, unknown, fourth + "??" * 4, fifth + "??" * 4]
    actions = [
        *(f"d dh p{player} {cards}" for player, cards in enumerate(held, 1)),
        *("p3 cc", "p4 cc", "p5 cc", "p6 f", "p1 cc", "p2 cc"),
        f"p1 sd {first_throws}",
        *(f"p{player} sd {cards}" for player, cards in enumerate(held[1:5], 2)),
        *(f"d dh p{player} {cards}" for player, cards in enumerate(drawn, 1)),
        *then,
    ]
    return ruling(starting_stacks=[500] * 6, antes=0, actions=actions)


def test_only_an_earlier_discard_comes_back_and_only_after_a_reshuffle():
    assert six_draw_five("??", "As") == "unfinished"
    assert six_draw_five("As", "??").endswith("As was already dealt to p1.")
    assert six_draw_five("??", "9h").endswith("9h was already dealt to p6.")
    assert six_draw_five("??", "Ks").endswith("p5 threw Ks away.")


def test_a_shown_hand_may_hold_reshuffled_cards_and_must_hold_those_named_in_its_draw():
    checks = [f"p{player} cc" for player in range(1, 6)]
    assert six_draw_five("??", "Jd", then=[*checks, "p5 sm JdAs2s3s4s"]) == "unfinished"
    too_many = six_draw_five("??", "Jd", then=[*checks, "p5 sm As2s3s4s5s"])
    assert too_many.endswith("p5 holds Jd, which is not among these cards.")


def test_a_card_thrown_unnamed_can_come_back_to_another_player():
    assert six_draw_five("??", "As", first_throws="??" * 5) == "unfinished"


def test_a_player_shows_all_that_it_kept():
    actions = edited({15: "p3 sm 8c6s4d3c2h", 8: "p3 sd ??"})
    assert ruling(actions=actions).endswith("p3 holds Kh, which is not among these cards.")


def test_the_winner_of_an_uncontested_pot_need_not_show():
    assert ruling(actions=[*ACTIONS[:3], "p3 f", "p1 f", "p2 sm"]) == "495 505 500"


@pytest.mark.parametrize("compressed", [True, False])
@pytest.mark.parametrize(
    ("game", "bets"),
    [("Limit", {"small_bet": 10, "big_bet": 20}), ("PotLimit", {"min_bet": 10})],
)
def test_files_that_pokerkit_writes_replay_to_its_stacks(game, bets, compressed):
    names = pokerkit_names()
    game = names[game](
        automations=tuple(set(Automation) - {Automation.HOLE_DEALING}),
        ante_trimming_status=True,
        raw_antes=0,
        raw_blinds_or_straddles=(5, 10),
        **bets,
    )
    for seed in range(10):
        rng = Random(seed)
        state = game(5000, rng.randint(2, 5))
        pack = rng.sample(list(game.deck), 52)
        while state.status:
            if state.can_deal_hole():
                state.deal_hole(pack.pop())
            elif (drawer := state.stand_patter_or_discarder_index) is not None:
                state.stand_pat_or_discard(state.hole_cards[drawer][: rng.randint(0, 4)])
            elif state.checking_or_calling_amount and rng.random() < 0.2:
                state.fold()
            elif max(state.bets) < 40 and rng.random() < 0.3:
                state.complete_bet_or_raise_to()
            else:
                state.check_or_call()
        text = names["HandHistory"].from_game_state(game, state, compressed, **bets).dumps()
        assert [ruling.stacks for ruling in referee(text)] == [tuple(state.stacks)], text


def test_a_damaged_file_always_gets_a_ruling():
    rng = Random(0)
    words = EXAMPLE.split(" ")
    junk = [0, -1, 2**63 - 1, 1.5, float("nan"), True, "", "x", [], [[]], [1] * 7, {}, {"a": {}}]
    outcomes = set()
    for _ in range(400):
        damaged = list(words)
        damaged[rng.randrange(len(words))] = rng.choice(words)
        actions = edited({rng.randint(1, 15): rng.choice(ACTIONS) for _ in range(2)})
        field = rng.choice([*FIELDS, "_rules", "_kill", "_refunded", "finishing_stacks"])
        rulings = [
            *map(str, referee(" ".join(damaged))),
            ruling(actions=actions),
            ruling(**{field: rng.choice(junk)}),
        ]
        outcomes.update(text.split()[0] for text in rulings)
    assert outcomes >= {"error:", "495"}
