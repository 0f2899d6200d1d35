"""A game that the project knows nothing about, registered from outside and played over TCP."""

import pytest

from linkcable.client.app.goals import JoinGoal, NewGame
from linkcable.client.app.resuming import arrive
from linkcable.client.connect import open_client
from linkcable.client.endpoint import Hosted, Remote
from linkcable.client.profile.profile import Profile
from linkcable.engine.catalog import GAMES
from linkcable.engine.clock import CLOCK
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Outcome
from linkcable.engine.options import Option
from linkcable.engine.records.reader import read_records
from linkcable.engine.records.writer import write_record
from linkcable.engine.turns import TurnGame
from linkcable.hosting import FolderHosting
from linkcable.protocol.replies import Standings
from linkcable.protocol.requests import GetStandings


class Nim(TurnGame):
    name, title, example = "nim", "Nim", "1 or 2"
    rules = "Take one or two sticks. Whoever takes the last one wins."
    sides = ("First", "Second")
    declared = (Option("sticks", "Sticks in the heap", 7, range(1, 50)), CLOCK)

    def __init__(self, options, seats, setup=""):
        super().__init__(options, seats)
        self.sticks = options["sticks"]

    def moves(self):
        return ["one", "two"][: self.sticks]

    def read(self, text):
        if text not in self.moves():
            raise Illegal("Take one or two.")
        return text

    def make(self, move):
        self.sticks -= 1 + self.moves().index(move)
        if not self.sticks:
            self.outcome = Outcome("took the last stick", self.turn)
        self.turn = 1 - self.turn

    def __str__(self):
        return "|" * self.sticks


async def test_a_fourth_game_needs_only_its_rules_and_its_registration(monkeypatch, home):
    monkeypatch.setitem(GAMES, "nim", Nim)
    ann, bob = ((Profile(home, name), FolderHosting(home)) for name in ("ann", "bob"))
    async with open_client(*ann, Hosted("127.0.0.1", 0)) as host:
        with pytest.raises(Illegal, match="from 1 to 49"):
            await host.session.finish(arrive(host, NewGame("nim", {"sticks": 50})))
        await host.session.finish(arrive(host, NewGame("nim", {"sticks": 4, "clock": "5+3"})))
        async with open_client(*bob, Remote(host.addresses[0])) as guest:
            await guest.session.finish(arrive(guest, JoinGoal()))
            for client, move in [(host, "one"), (guest, "three"), (guest, "two"), (host, "one")]:
                session = client.session
                await session.until(lambda s=session: s.table.may_move(0) and not s.pending)
                session.move(move)
            await guest.session.until(lambda: guest.session.table.record)
            record = guest.session.table.record
            standings = await guest.session.ask(GetStandings(), Standings)
    assert record.result == "ann wins: took the last stick"
    assert [(e.name, e.game, e.won) for e in standings.results] == [
        ("ann", "Nim", 1),
        ("bob", "Nim", 0),
    ]
    assert [entry.record for entry in read_records(write_record(record))] == [record]
