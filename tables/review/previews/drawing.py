"""A heading and up to six seats, as a PNG file. The font travels with it, as a server has none."""

import io
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import regex
from PIL import Image, ImageDraw, ImageFont

from engine.cards import JOKER, Cards, rank_symbol
from engine.ranking import rank_in
from tables.models.looks import Look
from tables.wording.hands import SUITS

SIZE = WIDTH, HEIGHT = 1200, 630
MOST_SEATS = 6

_FOLDER = Path(__file__).parent
#: What the font can draw without shaping. The rest of a name is left to its face.
_DRAWABLE = regex.compile(r"[ -\u024f\u1e00-\u1eff\u0370-\u052f\u2010-\u2027]+")
#: By `Colour`, as in static/css/portraits.css.
TONES = (
    *("#8b938e", "#e0a72e", "#4f9be8", "#46b97e", "#e8685c"),
    *("#a981e6", "#38b9c0", "#ec82b8", "#a3b83e"),
)
_RAIL, _CLOTH, _PLATE, _BRASS, _IVORY = "#3b2416", "#12603f", "#151b19", "#ebc16a", "#fffaf0"
_FACE, _PLATE_WIDTH, _PLATE_HEIGHT, _GAP = 120, 530, 132, 16
_CARD_WIDTH, _CARD_HEIGHT = 72, 58


class Plate(NamedTuple):
    name: str
    level: str
    look: Look
    #: At the end of the name's line, such as "+40".
    figure: str
    #: Under the name: the cards, or else these words.
    cards: Cards = ()
    words: str = ""
    has_won: bool = False


def picture(heading: str, plates: Sequence[Plate]) -> bytes:
    image = Image.new("RGB", SIZE, _RAIL)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((18, 18, WIDTH - 18, HEIGHT - 18), 60, _CLOTH, _BRASS, 2)
    pen.text((62, 86), _cut(heading, 46, 840), _IVORY, _font(46), anchor="lm")
    pen.text((WIDTH - 62, 88), "LOWBALL", _BRASS, _font(34), anchor="rm")

    plates = plates[:MOST_SEATS]
    columns = 1 + (len(plates) > 3)
    rows = -(-len(plates) // columns)
    left = (WIDTH - columns * (_PLATE_WIDTH + _GAP) + _GAP) // 2
    top = 150 + (3 - rows) * (_PLATE_HEIGHT + _GAP) // 2
    for place, plate in enumerate(plates):
        column, row = divmod(place, rows)
        corner = left + column * (_PLATE_WIDTH + _GAP), top + row * (_PLATE_HEIGHT + _GAP)
        _plate(image, pen, plate, *corner)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _plate(image: Image.Image, pen: ImageDraw.ImageDraw, plate: Plate, x: int, y: int) -> None:
    right, text = x + _PLATE_WIDTH, x + _FACE + 22
    edge = _BRASS if plate.has_won else _PLATE
    pen.rounded_rectangle((x, y, right, y + _PLATE_HEIGHT), 26, _PLATE, edge, 5)
    frame = x + 10, y + 10, x + _FACE + 2, y + _FACE + 2
    pen.rounded_rectangle(frame, 20 if plate.level else _FACE, TONES[plate.look.colour])
    at = _FACE * plate.look.picture(plate.level)
    face = _faces().crop((at, 0, at + _FACE, _FACE))
    image.paste(face, (x + 6, y + 6), face)

    pen.text((right - 20, y + 36), plate.figure, _BRASS, _font(32), anchor="rm")
    if name := " ".join("".join(_DRAWABLE.findall(plate.name)).split()):
        room = right - text - 36 - _font(32).getlength(plate.figure)
        pen.text((text, y + 36), _cut(name, 32, room), _IVORY, _font(32), anchor="lm")
    pen.text((text, y + 92), _cut(plate.words, 28, right - text), "#b4bfb8", _font(28), anchor="lm")
    for place, card in enumerate(plate.cards):
        left = text + place * (_CARD_WIDTH + 3)
        pen.rounded_rectangle((left, y + 62, left + _CARD_WIDTH, y + 62 + _CARD_HEIGHT), 8, _IVORY)
        index = rank_symbol(rank_in(card, plate.cards)) + ("★" if card == JOKER else SUITS[card[1]])
        ink = "#c21f2b" if card[1] in "hd" else "#1b1d24"
        pen.text((left + _CARD_WIDTH / 2, y + 92), index, ink, _font(29), anchor="mm")


def _cut(text: str, size: int, room: float) -> str:
    shorter = (text[:length] + "…" for length in reversed(range(len(text))))
    return next((each for each in (text, *shorter) if _font(size).getlength(each) <= room), "")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FOLDER / "DejaVuSans-Bold.ttf", size)


@cache
def _faces() -> Image.Image:
    return Image.open(_FOLDER / "faces.png").convert("RGBA")
