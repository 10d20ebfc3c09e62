"""Django's PostgreSQL backend, with a bound on how long a worker waits or makes others wait."""

import os
import socket
from contextlib import suppress
from typing import Any, ClassVar
from weakref import WeakSet

import psycopg
from django.db.backends.postgresql import base

#: The second is how long a frozen worker keeps its rows.
_TIMEOUTS = "SET LOCAL lock_timeout = '2s'; SET LOCAL idle_in_transaction_session_timeout = '5s'"


class DatabaseWrapper(base.DatabaseWrapper):
    #: A worker sets this. A migration, a backup or a restore may take its time.
    has_timeouts: ClassVar[bool] = False
    opened: ClassVar[WeakSet[psycopg.Connection[Any]]] = WeakSet()

    def _start_transaction_under_autocommit(self) -> None:
        """Set for each transaction, since PgBouncer keeps no settings for a session."""
        with self.wrap_database_errors:
            self.connection.execute(f"BEGIN; {_TIMEOUTS}" if self.has_timeouts else "BEGIN")

    def _configure_connection(self, connection: psycopg.Connection[Any]) -> Any:
        self.opened.add(connection)
        return super()._configure_connection(connection)  # type: ignore[misc]

    @classmethod
    def cut_connections(cls) -> None:
        """Fail every query under way. A frozen server closes nothing, so they would never end."""
        for connection in list(cls.opened):
            with (
                suppress(OSError, psycopg.OperationalError),
                socket.socket(fileno=os.dup(connection.fileno())) as copy,
            ):
                copy.shutdown(socket.SHUT_RDWR)
