"""The players whom the host can tick as having come tonight."""

from dataclasses import dataclass

from feltwatch_referee.table.table import Table

_RECENT_NIGHTS = 12  # about three months of a weekly game


@dataclass(frozen=True)
class Regular:
    """A player who is `expected` sits at this table or played last time. One who is not `recent` has been long away."""

    name: str
    expected: bool
    recent: bool
    other_table: int | None


def regulars(table: Table) -> list[Regular]:
    """Every named player who is here or has played, by name."""
    books, people = table.books, table.books.people
    tonight = books.session()
    played = (
        set(map(people.person, (*books.ledger(row.id).players, *books.highlights(row.id).dealt_in)))
        for row in reversed(books.alike(books.session_id)[:-1])
    )
    nights = [night for night in played if night]
    tables = {people.person(player): tonight.table_of(player) for player in tonight.present}
    recent = set[int]().union(*nights[:_RECENT_NIGHTS])
    last_time = nights[0] if nights and len(tonight.tables) == 1 else set()
    listed = (
        Regular(
            people.name(player),
            tables[player] in (None, table.number) if player in tables else player in last_time,
            player in tables or player in recent,
            None if tables.get(player) == table.number else tables.get(player),
        )
        for player in set(tables).union(*nights)
        if not people.is_unnamed(player)
    )
    return sorted(listed, key=lambda regular: regular.name.casefold())
