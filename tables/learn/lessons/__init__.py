"""The lessons, by the names in their addresses."""

from tables.learn.lessons import extras, first

LESSONS = {
    "first": first.LESSON,
    "joker": extras.JOKER,
    "sevens": extras.SEVENS,
    "side-pots": extras.SIDE_POTS,
}
