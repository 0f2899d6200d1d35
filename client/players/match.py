"""A match: everyone meets everyone, in worker processes that each run their own of every player."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import combinations, count, islice
from math import comb
from multiprocessing.connection import wait
from pathlib import Path
from random import Random
from secrets import token_hex
from typing import Any, NamedTuple

from linkcable.client.player import Player, told_apart
from linkcable.client.players.duel import Duel, FaultReport, Fixture, Timing
from linkcable.client.players.process import MARK, kill_marked
from linkcable.client.players.runner import Runner, log_of
from linkcable.engine.catalog import GAMES
from linkcable.engine.errors import Illegal, Refusal
from linkcable.engine.game import Outcome
from linkcable.engine.options import Value
from linkcable.engine.records.notes import Notes
from linkcable.engine.records.writer import write_record

QUEUED = 2
"""Games that a worker is given at a time, so that it never waits for the next."""


class Match(NamedTuple):
    game: str
    options: dict[str, Value]
    """Complete ones."""
    players: list[Player]
    """With different names."""
    games: int
    """For each pair."""
    seconds: float
    seed: int
    wants_records: bool = False
    folder: Path | None = None
    """The data folder, which keeps the players' logs."""

    @property
    def size(self) -> int:
        return self.games * comb(len(self.players), 2)

    def fixtures(self) -> Iterator[Fixture]:
        """All pairs play a game before any plays its next, so a match can be cut short fairly."""
        kind, rng, numbers = GAMES[self.game], Random(self.seed), count(1)
        openings = kind.openings(self.options, Random(self.seed))
        for number in range(self.games):
            is_return = number % 2 == 1
            if not (is_return and kind.has_turns):
                opening, seed = next(openings), rng.getrandbits(64)
            for first, second in combinations(range(len(self.players)), 2):
                seats = (second, first) if is_return else (first, second)
                yield Fixture(next(numbers), seats, opening, seed)


class Played(NamedTuple):
    fixture: Fixture
    outcome: Outcome
    moves: int
    timings: tuple[Timing, Timing]
    fault: FaultReport | None
    record: str
    """As a file has it, if that was asked for."""


def options_for(game: str, given: dict[str, Value]) -> dict[str, Value]:
    kind = GAMES[game]
    if given.get("players", 2) != 2:
        raise Illegal("In a match, each game is between two players: leave --players out.")
    if given.get("play_on"):
        raise Illegal("With --play-on, a game between programs might never end.")
    pair = {option.name: 2 for option in kind.declared if option.name == "players"}
    return kind.choose_options(given | pair)


def named_apart(players: list[Player]) -> list[Player]:
    named: dict[str, Player] = {}
    for player in told_apart(players):
        names = (f"{player.name} #{n}" if n > 1 else player.name for n in count(1))
        name = next(each for each in names if each not in named)
        named[name] = player._replace(name=name)
    return [*named.values()]


def play(match: Match, jobs: int) -> Generator[Played, None, None]:
    """The games as they end. Closing this stops every process of the match."""
    context, mark, fixtures = multiprocessing.get_context("spawn"), token_hex(8), match.fixtures()
    with ExitStack() as stack:
        stack.callback(kill_marked, mark)
        owed: dict[Any, int] = {}
        for _ in range(min(jobs, match.size)):
            ours, theirs = context.Pipe()
            worker = context.Process(target=_work, args=(match, mark, theirs), daemon=True)
            worker.start()
            theirs.close()
            stack.callback(worker.join)
            stack.callback(worker.terminate)
            owed[stack.enter_context(ours)] = 0
        ready: Any = [*owed]
        left = match.size
        while left:
            for link in ready:
                most = QUEUED if left > QUEUED * QUEUED * len(owed) else 1
                for fixture in islice(fixtures, max(0, most - owed[link])):
                    link.send(fixture)
                    owed[link] += 1
            ready = wait(owed)
            for link in ready:
                try:
                    played: Played = link.recv()
                except (EOFError, OSError):
                    raise Refusal("One of the match's own processes has died.", "fault") from None
                owed[link], left = owed[link] - 1, left - 1
                yield played


def _work(match: Match, mark: str, link: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the match's first process decides when to stop
    for name in {"SIGTERM", "SIGHUP"} & {*dir(signal)}:
        signal.signal(getattr(signal, name), lambda *_: sys.exit())
    os.environ[MARK] = mark
    with ExitStack() as stack, suppress(EOFError, ConnectionError):
        runners = [
            stack.enter_context(closing(Runner(e, match.folder and log_of(match.folder, e.name))))
            for e in match.players
        ]
        while True:
            link.send(_play_one(match, link.recv(), runners))


def _play_one(match: Match, fixture: Fixture, runners: list[Runner]) -> Played:
    seated = [runners[number] for number in fixture.players]
    duel, notes = Duel(match.game, match.options, fixture, seated, match.seconds), Notes()
    duel.play()
    record, fault = duel.record, duel.fault
    assert record.outcome
    if fault:
        notes.add(duel.moves, f"{record.players[fault.seat]} {fault.text}")
    record.event = f"Match, game {fixture.number}"
    text = write_record(record, notes) if match.wants_records else ""
    return Played(fixture, record.outcome, duel.moves, duel.timings, fault, text)
