"""A face and a colour. The numbers are stored, and name the classes that draw them."""

from typing import NamedTuple, Self
from zlib import crc32

from django.db import models
from django.utils.translation import gettext_lazy as _


class Face(models.IntegerChoices):
    """In the order of static/img/faces.svg, where 0 is a face that has been erased."""

    FOX = 1, _("Fox")
    OWL = 2, _("Owl")
    CAT = 3, _("Cat")
    BEAR = 4, _("Bear")
    FROG = 5, _("Frog")
    RABBIT = 6, _("Rabbit")
    PANDA = 7, _("Panda")
    PIG = 8, _("Pig")
    DOG = 9, _("Dog")
    LION = 10, _("Lion")
    PENGUIN = 11, _("Penguin")
    MOUSE = 12, _("Mouse")


class Colour(models.IntegerChoices):
    AMBER = 1, _("Amber")
    BLUE = 2, _("Blue")
    GREEN = 3, _("Green")
    RED = 4, _("Red")
    VIOLET = 5, _("Violet")
    TEAL = 6, _("Teal")
    PINK = 7, _("Pink")
    LIME = 8, _("Lime")


#: They follow the animals in the picture, and nobody can choose one.
ROBOTS = 6


class Look(NamedTuple):
    face: int = 0
    colour: int = 0

    @classmethod
    def numbered(cls, number: int) -> Self:
        """Neighbouring numbers differ in both."""
        return cls(1 + number % len(Face), 1 + number % len(Colour))

    @classmethod
    def unchosen(cls, person: str) -> Self:
        colour, face = divmod(crc32(person.encode()), len(Face))
        return cls(1 + face, 1 + colour % len(Colour))

    @property
    def robot(self) -> int:
        """Which a computer with this look is, from 0."""
        return (self.face - 1) % ROBOTS

    def picture(self, level: str) -> int:
        """Its place in faces.svg. A seat with a level is a computer's, whatever it was before."""
        return 1 + len(Face) + self.robot if level else self.face

    def apart_from(self, colours: set[int]) -> Self:
        """With the next colour that is not among these, if there is one."""
        turn = (1 + (self.colour - 1 + step) % len(Colour) for step in range(len(Colour)))
        return self._replace(colour=next((c for c in turn if c not in colours), self.colour))
