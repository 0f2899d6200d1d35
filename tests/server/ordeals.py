"""Play under cut links and killed referees. The tests take a short dose, and bench.soak a long."""

from collections import Counter, defaultdict
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from random import Random

import trio
import trio.testing

from linkcable.client.errors import LinkError
from linkcable.client.session.link import Dialer
from linkcable.client.session.session import open_session
from linkcable.client.tasks import background
from linkcable.engine.mines.grid import HIDDEN
from linkcable.engine.mines.solver import safest
from linkcable.protocol.replies import Event, Refused, Snapshot
from linkcable.protocol.requests import Offer, Open, Sit, Watch
from linkcable.server.storage.database import StorageError
from tests.referees import (
    PATIENCE,
    break_journal,
    dial_from,
    encrypted,
    faults_are_fatal,
    new_secret,
    serve_process,
    serving,
    stored_record,
)

MINES = 10
TABLES = [
    ("checkers", {"clock": "999+1"}, 2),
    ("colony", {"size": 3, "players": 3}, 3),
    ("mines", {"size": "9x9", "mines": MINES, "players": 2}, 2),
]


class Witness:
    """A session that makes only legal moves, and fails if any is ever unmade, lost or doubled."""

    def __init__(self, session, rng, tally):
        self.session, self.rng, self.tally = session, rng, tally
        self.made = defaultdict(list)
        self.round, self.confirmed, self.facts = 0, 0, []
        session.listeners.append(self._listen)

    def _listen(self, reply):
        table = self.session.table
        if isinstance(reply, Snapshot):
            assert table.round >= self.round
            if table.round > self.round:
                self.round, self.confirmed = table.round, 0
            elif table.kind.sides:
                assert table.facts[: len(self.facts)] == self.facts
            elif table.stage == "playing":
                assert reply.number >= self.confirmed
            self.facts = table.facts
        elif isinstance(reply, Event) and reply.seat in table.seats:
            self.tally["moves"] += reply.number > self.confirmed
            self.confirmed = reply.number
        elif isinstance(reply, Refused) and reply.request == "move":
            self.tally["repeats refused"] += 1

    async def play(self, games):
        session = self.session
        while session.table.seats:
            await session.until(lambda: session.table.record or self._may_move())
            if not session.table.record:
                await self._move()
                continue
            self._check_moves(session.table)
            if session.table.round == games:
                return
            await self._rematch(session.table.round)

    def _may_move(self):
        table = self.session.table
        # A cut can come between a racer's last cell and the news that they have finished.
        board = [] if table.kind.sides else table.view.sweepers[table.seat].visible
        swept = board.count(HIDDEN) == MINES
        return not (self.session.pending or swept) and table.may_move(trio.current_time())

    async def _move(self):
        session, table = self.session, self.session.table
        if table.kind.sides:
            moves = [self.rng.choice(table.view.moves())]
        else:  # a flag on and off shows a doubled move, and the burst has several in flight
            view = table.view
            cell = view.grid.name(
                safest(view.grid, view.sweepers[table.seat].visible, view.mines)[0]
            )
            moves = [f"f{cell}", f"f{cell}", cell]
        for move in moves:
            session.move(move)
        self.made[table.round] += moves
        if not session.trouble and self.rng.random() < 0.2:
            session.send(self.rng.choice(session.pending))
        await trio.sleep(self.rng.random() / 100)

    async def _rematch(self, round):
        session = self.session
        while (table := session.table).round == round:
            if not (session.trouble or table.away) and (table.question or not table.scene.offer):
                session.send(Offer("rematch"))
            await session.changed()

    def _check_moves(self, table):
        [seat], made = table.seats, self.made.pop(table.round, [])
        kept = [act.text for act in table.record.acts if (act.kind, act.seat) == ("move", seat)]
        outrun = not table.kind.sides and table.view.sweepers[seat].lane.state != "finished"
        assert kept == (made[: len(kept)] if outrun else made), (kept, made)
        self.tally["games"] += seat == 0

    async def check_ending(self, games, journal):
        await self.session.until(lambda: self.round == games and self.session.table.record)
        table = self.session.table
        assert table.record == stored_record(journal(), table.code)
        truth = table.kind.view(table.options, len(table.names), table.viewer)
        for fact, at in table.record.played().recap(table.viewer):
            truth.hear(fact, at)
        assert str(table.view) == str(truth)


@asynccontextmanager
async def crowd(dial, rng, tally):
    """A table of each game, each with a spectator."""
    async with AsyncExitStack() as stack:

        async def arrive(place):
            session = await stack.enter_async_context(open_session(dial, "ann"))
            witnesses.append(Witness(session, Random(rng.random()), tally))
            await session.go(place)
            return session.table.code

        witnesses = []
        for game, options, players in TABLES:
            code = await arrive(Open(game, options, new_secret()))
            for place in [*(Sit(code, new_secret()) for _ in range(players - 1)), Watch(code)]:
                await arrive(place)
        for each in witnesses:
            await each.session.until(lambda each=each: each.round)
        yield witnesses


class FrayedStream(trio.abc.Stream):
    """Carries so many bytes and no more. Then it either ends, or falls silent without a word."""

    def __init__(self, stream, weather):
        self._stream, self._weather = stream, weather
        # Now and then a link must last, or the snapshot of a long game would never get through.
        self._left = weather.rng.randrange(weather.rng.choice([1500, 2500, 4000, 15_000]))
        self._silent = weather.rng.random() < 0.2

    def _spend(self, data):
        if not self._weather.stormy:
            return data
        self._weather.tally["cuts"] += 0 <= self._left < len(data)
        data, self._left = data[: max(0, self._left)], self._left - len(data)
        return data

    async def send_all(self, data):
        await self._stream.send_all(self._spend(data))
        if self._left < 0 and not self._silent:
            with suppress(trio.BrokenResourceError):
                await self._stream.send_eof()

    async def receive_some(self, max_bytes=None):
        data = b"" if self._left < 0 else self._spend(await self._stream.receive_some())
        if not data and self._silent:
            await trio.sleep_forever()
        return data

    async def wait_send_all_might_not_block(self):
        await self._stream.wait_send_all_might_not_block()

    async def aclose(self):
        if self._silent:  # the referee is left holding a socket that looks alive
            self._weather.unnoticed.append(self._stream)
        else:
            await self._stream.aclose()


class Weather:
    """A referee that keeps going down, behind links that keep being cut."""

    def __init__(self, folder, rng, tally):
        self.folder, self.rng, self.tally = folder, rng, tally
        self.stormy, self.service, self.unnoticed = False, None, []
        self.begun = trio.Event()

    async def dial(self):
        if not self.service:
            raise LinkError("Nobody is hosting.")
        return encrypted(FrayedStream(await dial_from(self.service, "10.0.0.1")(), self))

    async def serve(self):
        while True:
            with suppress(StorageError):
                async with serving(self.folder) as self.service:
                    await self.begun.wait()
                    await trio.sleep(self.rng.expovariate(1 / 4))
                    if not self.stormy:
                        await trio.sleep_forever()
                    if self.rng.random() < 0.5:  # go down between a move and its commit
                        break_journal(self.service.referee.journal)
                        await trio.sleep(10)
                    self.service = None
            self.service = None
            self.tally["restarts"] += 1
            while self.unnoticed:
                await self.unnoticed.pop().aclose()
            await trio.sleep(self.rng.random())


def storm(folder, seed, games=2):
    """So many games at each table. Gives a tally of what they went through."""
    rng, tally = Random(seed), Counter()
    weather = Weather(folder, rng, tally)

    async def main():
        async with background() as nursery:
            nursery.start_soon(weather.serve)
            await trio.testing.wait_all_tasks_blocked()
            async with crowd(weather.dial, rng, tally) as witnesses:
                weather.stormy = True
                weather.begun.set()
                with trio.fail_after(3600 * games):
                    async with trio.open_nursery() as players:
                        for each in witnesses:
                            players.start_soon(each.play, games)
                    weather.stormy = False
                    await trio.sleep(30)
                    for each in witnesses:
                        await each.check_ending(games, lambda: weather.service.referee.journal)
        for stream in weather.unnoticed:
            await stream.aclose()

    with faults_are_fatal():
        trio.run(main, clock=trio.testing.MockClock(autojump_threshold=0))
    return tally


async def kills(folder, seed, times):
    """SIGKILL a real server again and again, each time in the middle of play."""
    rng, tally, port = Random(seed), Counter(), 0
    async with AsyncExitStack() as stack:
        for life in range(times + 1):
            server = await stack.enter_async_context(AsyncExitStack())
            limit = ("--limit", "rate=10000")
            _, address = await server.enter_async_context(serve_process(folder, *limit, port=port))
            if not port:
                port = address.port
                witnesses = await stack.enter_async_context(crowd(Dialer(address), rng, tally))
                nursery = await stack.enter_async_context(background())
                for each in witnesses:
                    nursery.start_soon(each.play, None)
            with trio.fail_after(PATIENCE):
                for each in witnesses:
                    await each.session.until(lambda each=each: not each.session.trouble)
                enough = tally["moves"] + rng.randint(1, 100)
                await witnesses[0].session.until(lambda enough=enough: tally["moves"] >= enough)
                if life < times:
                    await server.aclose()
                    tally["kills"] += 1
                    for each in witnesses:
                        await each.session.until(lambda each=each: each.session.trouble)
    return tally
