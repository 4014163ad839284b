"""Making a workspace's tables, and bringing older ones up to date."""

import secrets
import sqlite3
from importlib.resources import files

from betyg.store.workspace import schema_1

SCHEMA_VERSION = 2
APPLICATION_ID = int.from_bytes(b"btyg")


def bring_up_to_date(connection: sqlite3.Connection) -> None:
    """Of a blank database or an older workspace. All of it is done, or none."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version == SCHEMA_VERSION:
            return
        old = schema_1.take_out(connection) if version == 1 else None
        _create(connection)
        if old:
            schema_1.put_back(connection, old)


def _create(connection: sqlite3.Connection) -> None:
    statement = ""  # `executescript` would end the transaction.
    for line in (files(__package__) / "schema.sql").read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            connection.execute(statement)
            statement = ""
    keys = secrets.token_urlsafe(), secrets.token_hex(8)
    connection.execute("INSERT INTO workspace VALUES (?, ?, 1, '{}')", keys)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
