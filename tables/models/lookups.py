"""A filter for the thousands of ids that a worker asks about every few seconds."""

from typing import Any

from django.db import models


@models.BigAutoField.register_lookup
class Among(models.Lookup):
    """Like `in`, but with one parameter: preparing one for each id took longer than the query."""

    lookup_name = "among"
    prepare_rhs = False

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, parameters = self.process_lhs(compiler, connection)
        return f"{column} = ANY(%s::bigint[])", [*parameters, f"{{{self._ids()}}}"]

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, parameters = self.process_lhs(compiler, connection)
        return f"{column} IN (SELECT value FROM json_each(%s))", [*parameters, f"[{self._ids()}]"]

    def _ids(self) -> str:
        return ",".join(map("{:d}".format, self.rhs))
