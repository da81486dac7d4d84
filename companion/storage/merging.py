"""Two names in the family's record turn out to be one person."""

import json
from dataclasses import asdict, replace
from sqlite3 import Connection

from companion.errors import BadInputError
from companion.storage import rows
from companion.storage.results import Summary, count_result, recorded_names
from companion.storage.setup import person
from companion.words import Phrase


def merge_names(connection: Connection, name: str, into: str) -> None:
    """Each game that `name` played gets a `renamed` event. No game is played through, so thousands take a moment."""
    if person(name) == person(into):
        raise BadInputError(Phrase("Choose two different names."))
    summaries = [rows.read_summary(connection, number) for number in sorted(rows.game_ids(connection))]
    seats = [(summary, _seats(connection, summary)) for summary in summaries]
    for wanted in (name, into):
        if not any(person(wanted) in seat for _, seat in seats):
            raise BadInputError(Phrase('Nobody in the record is called "{name}".', {"name": wanted}))
    if any({person(name), person(into)} <= seat.keys() for _, seat in seats):
        gaps = {"name": name, "other": into}
        raise BadInputError(Phrase("{name} and {other} have played in the same game, so they are two people.", gaps))
    for summary, seat in seats:
        if player := seat.get(person(name)):
            _rename(connection, summary, {player: into})
    _rename_in_setups(connection, name, into)


def _seats(connection: Connection, summary: Summary) -> dict[str, str]:
    """Each person's colour."""
    return {person(name): player for player, name in recorded_names(connection, summary.names).items()}


def _rename(connection: Connection, summary: Summary, names: dict[str, str]) -> None:
    renamed = replace(summary, names={**summary.names, **names})
    count_result(connection, summary, -1)
    connection.execute(
        "INSERT INTO events SELECT :id, count(*), 'renamed', :data FROM events WHERE match = :id",
        {"id": summary.id, "data": json.dumps({"names": names})},
    )
    connection.execute("UPDATE games SET summary = ? WHERE id = ?", (json.dumps(asdict(renamed)), summary.id))
    rows.seal(connection, summary.id)
    count_result(connection, renamed, 1)


def _rename_in_setups(connection: Connection, name: str, into: str) -> None:
    """Or the next game would propose the old name again."""
    for key in rows.note_keys(connection):
        if key.startswith("setup of "):
            setup = rows.read_note(connection, key)
            names = {player: into if person(one) == person(name) else one for player, one in setup["names"].items()}
            rows.write_note(connection, key, {**setup, "names": names})
