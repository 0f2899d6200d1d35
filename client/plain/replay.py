"""The plain `replay` command."""

from collections.abc import Iterable
from typing import TextIO

import trio

from linkcable.client.app.screen import Context
from linkcable.client.app.screens.archive import PastScreen
from linkcable.client.app.study.transcript import transcript
from linkcable.client.connect import open_client
from linkcable.client.endpoint import Hosting, Local
from linkcable.client.profile.profile import Profile
from linkcable.client.services import TrioServices
from linkcable.client.tasks import background
from linkcable.engine.errors import Illegal, Unreadable, quoted
from linkcable.engine.records.reader import Entry
from linkcable.engine.text import harmless


def replay_entries(entries: Iterable[Entry], out: TextIO) -> bool:
    """Returns whether every game was legal."""
    legal = True
    for entry in entries:
        lines = transcript(entry.record, entry.notes) if entry.record else ()
        print(*map(harmless, [*lines, entry.error or ""]), sep="\n", file=out)
        legal &= not entry.error
    return legal


async def replay_past(profile: Profile, hosting: Hosting, lines: TextIO, out: TextIO) -> None:
    """List the latest of the user's games, and replay the one whose number is typed."""
    async with open_client(profile, hosting, Local()) as client, background() as nursery:
        past = await client.session.finish(PastScreen.fetch(Context(TrioServices(nursery)), client))
        for game in reversed(past.games):
            line = f"{game.id}. {game.date} {game.game}, {' v '.join(game.players)}. {game.result}"
            print(harmless(line), file=out)
        if not past.games:
            raise Illegal("You have no finished games yet. Give a FILE to replay that.")
        print("Type a game's number to replay it.", file=out, flush=True)
        typed = (await trio.to_thread.run_sync(lines.readline, abandon_on_cancel=True)).strip()
        if typed and not (typed.isdecimal() and len(typed) < 12):
            raise Unreadable(f"{quoted(typed)} is not a game's number.")
        if typed:
            found = await client.session.finish(past.replay(int(typed)))
            print(*map(harmless, transcript(found.replay.record)), sep="\n", file=out)
