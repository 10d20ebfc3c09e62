"""What a command tells the operator about its database."""

from typing import Any

import psycopg
from django.db import OperationalError, connection


def database_name() -> str:
    """Enough to show that it is the wrong one, and never the password."""
    given = connection.settings_dict
    if connection.vendor != "postgresql":
        return f"the SQLite file {given['NAME']}"
    return f"the PostgreSQL database {given['NAME']} on {given['HOST'] or 'this machine'}"


def connect_directly() -> psycopg.Connection[Any]:
    """Raises OperationalError with the cause, which the pool would hide behind its own timeout."""
    with connection.wrap_database_errors:
        return psycopg.connect(**connection.get_connection_params())


def require_connection() -> None:
    if connection.vendor == "postgresql":
        connect_directly().close()


def cause_of(error: Exception) -> Exception:
    """Why no connection can be made, if none can, or else the error itself."""
    try:
        require_connection()
    except OperationalError as cause:
        return cause
    return error
