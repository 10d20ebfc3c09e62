"""A column that holds a typed value, as JSON with a format number of its own."""

from typing import TYPE_CHECKING, Any, Generic, TypeVar

import msgspec
from django.db import models

from tables.guards.refusals import StoredFormatError

T = TypeVar("T")

if TYPE_CHECKING:
    _Field = models.Field[T, T]
else:

    class _Field(models.Field, Generic[T]):
        pass


class _Envelope(msgspec.Struct):
    format: int
    #: Left as it is until the format is known.
    value: msgspec.Raw


_decode_envelope = msgspec.json.Decoder(_Envelope).decode


class StructField(_Field[T]):
    """Raise `format`, with a data migration of this column alone, when `kind` changes shape."""

    def __init__(self, kind: type[T], *, format: int, **options: Any) -> None:
        self.decoder = msgspec.json.Decoder(kind)
        self.format = format
        super().__init__(editable=False, **options)

    def get_internal_type(self) -> str:
        return "TextField"

    def clone(self) -> Any:
        """Migrations see plain text, so they never depend on today's classes."""
        return models.TextField(editable=False)

    def from_db_value(self, text: str | None, *_: Any) -> T | None:
        return None if text is None else self.to_python(text)

    def to_python(self, value: Any) -> T:
        if not isinstance(value, str):
            return value  # type: ignore[no-any-return]
        stored = _decode_envelope(value)
        if stored.format != self.format:
            remedy = "Upgrade this server" if stored.format > self.format else "Migrate"
            raise StoredFormatError(
                f"{self} holds format {stored.format}, and this release reads format"
                f" {self.format}. {remedy}."
            )
        try:
            return self.decoder.decode(stored.value)
        except msgspec.ValidationError as error:
            # It names a field, a tag or a choice, and never a card or anything typed.
            raise StoredFormatError(
                f"{self} holds something that this release does not know ({error})."
                " If a later release wrote it, upgrade this server."
            ) from error

    def get_prep_value(self, value: object) -> str:
        return msgspec.json.encode({"format": self.format, "value": value}).decode()

    def value_to_string(self, obj: models.Model) -> str:
        return self.get_prep_value(self.value_from_object(obj))
