"""A column that holds an engine value, as JSON with a format number."""

from typing import TYPE_CHECKING, Any, Generic, TypeVar

import msgspec
from django.db import models

#: Raise this, with a data migration, whenever a stored value changes shape.
FORMAT = 1

T = TypeVar("T")

if TYPE_CHECKING:
    _Field = models.Field[T, T]
else:

    class _Field(models.Field, Generic[T]):
        pass


class _Stored(msgspec.Struct, Generic[T]):
    format: int
    value: T


class StructField(_Field[T]):
    def __init__(self, kind: type[T], **options: Any) -> None:
        self.decoder = msgspec.json.Decoder(_Stored[kind])  # type: ignore[valid-type]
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
        stored = self.decoder.decode(value)
        if stored.format != FORMAT:
            raise ValueError(f"{self} holds format {stored.format}; this release reads {FORMAT}.")
        return stored.value

    def get_prep_value(self, value: object) -> str:
        return msgspec.json.encode(_Stored(FORMAT, value)).decode()

    def value_to_string(self, obj: models.Model) -> str:
        return self.get_prep_value(self.value_from_object(obj))
