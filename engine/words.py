"""The engine's English, in a form that the site can also say in another language."""

from typing import NamedTuple, Self, TypeAlias

Part: TypeAlias = int | str


class Message(NamedTuple):
    """An entry of a gettext catalogue."""

    pattern: str
    context: str = ""
    #: The pattern for any `n` but one, where there is such a pattern.
    plural: str = ""
    n: int = 1


class Phrase(str):
    """It is its English text, and remembers what that was made from."""

    message: Message
    parts: dict[str, Part]
    is_capitalised: bool

    def __new__(cls, message: Message, parts: dict[str, Part], is_capitalised: bool) -> Self:
        pattern = message.pattern if message.n == 1 else message.plural
        text = pattern.format_map(
            {k: f"{p:,}" if isinstance(p, int) else p for k, p in parts.items()}
        )
        self = super().__new__(cls, text[:1].upper() + text[1:] if is_capitalised else text)
        self.message, self.parts, self.is_capitalised = message, parts, is_capitalised
        return self

    def __reduce__(self) -> tuple[type, tuple[Message, dict[str, Part], bool]]:
        return Phrase, (self.message, self.parts, self.is_capitalised)

    def capitalised(self) -> "Phrase":
        return Phrase(self.message, self.parts, True)


def phrase(pattern: str, /, **parts: Part) -> Phrase:
    return Phrase(Message(pattern), parts, False)


def phrase_in(context: str, pattern: str, /, **parts: Part) -> Phrase:
    """The context tells a translator where it stands."""
    return Phrase(Message(pattern, context), parts, False)


def phrase_for(context: str, one: str, many: str, count: int, /, **parts: Part) -> Phrase:
    return Phrase(Message(one, context, many, count), parts, False)
