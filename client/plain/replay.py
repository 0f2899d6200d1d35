"""Records as text: each move, and then the board."""

from collections.abc import Iterable, Iterator
from typing import TextIO

import trio

from linkcable.client.endpoint import Local
from linkcable.client.model.lobby import PastGames
from linkcable.client.session.replica import Replica
from linkcable.client.user import User, open_visit
from linkcable.engine.errors import Illegal, Unreadable, quoted
from linkcable.engine.record import Record
from linkcable.engine.records.notes import Notes
from linkcable.engine.records.reader import Entry
from linkcable.engine.text import printable


def replay_lines(record: Record, notes: Notes | None = None) -> Iterator[str]:
    unveiled = record.unveiled()
    table = Replica.before(unveiled)
    yield f"{table.title}: {' v '.join(record.players)}"
    yield from str(table.view).splitlines()
    at, comment = 0, (notes or Notes()).comment
    yield from filter(None, [comment(0)])
    for fact, at in unveiled.facts():
        if line := table.hear(fact, at):
            yield table.words(line)
            yield from str(table.view).splitlines()
            if isinstance(fact, str) and comment(table.moves):
                yield comment(table.moves)
    yield from table.view.summary(table.names, at)
    yield record.result


def replay_entries(entries: Iterable[Entry], out: TextIO) -> bool:
    """Returns whether every game was legal."""
    legal = True
    for entry in entries:
        lines = replay_lines(entry.record, entry.notes) if entry.record else ()
        print(*map(printable, [*lines, entry.error or ""]), sep="\n", file=out)
        legal &= not entry.error
    return legal


async def replay_past(user: User, lines: TextIO, out: TextIO) -> None:
    """List the latest of the user's games, and replay the one whose number is typed."""
    async with open_visit(user, Local()) as visit:
        await (past := PastGames(visit.session)).find()
        for game in reversed(past.games):
            line = f"{game.id}. {game.date} {game.game}, {' v '.join(game.players)}. {game.result}"
            print(printable(line), file=out)
        if not past.games:
            raise Illegal("You have no finished games yet. Give a FILE to replay that.")
        print("Type a game's number to replay it.", file=out, flush=True)
        typed = (await trio.to_thread.run_sync(lines.readline, abandon_on_cancel=True)).strip()
        if typed and not (typed.isdecimal() and len(typed) < 12):
            raise Unreadable(f"{quoted(typed)} is not a game's number.")
        if typed:
            print(*map(printable, replay_lines(await past.record(int(typed)))), sep="\n", file=out)
