"""Ten years of a weekly club: how soon its tables open, and how long they hold up a game."""

import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, datetime, timedelta
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from secrets import token_hex
from statistics import median

from msgspec.structs import replace

from bench.speed import games, report
from bench.speed.report import duration
from bench.speed.rig import Rig, Server
from linkcable.engine.game import Act
from linkcable.engine.record import Record
from linkcable.engine.steps import finished
from linkcable.protocol import replies, requests
from linkcable.protocol.framing import encode, reply_decoder
from linkcable.protocol.trust import HOST_FILE, host_secret_of
from linkcable.server.storage.archive import Archive
from linkcable.server.storage.database import Database
from linkcable.server.storage.journal import Journal, StoredSeat
from linkcable.server.storage.players import Players
from linkcable.server.storage.results import Results
from linkcable.server.tournament.scoring import Pairing
from linkcable.server.tournament.state import Entrant, State
from linkcable.server.tournament.store import TournamentStore

EVENINGS, NAMES, PRESENT, ROUNDS = 520, 200, 48, 8
"""Each evening is one tournament, which makes 99,840 games."""
FIRST_EVENING = datetime.combine(date.today(), datetime.min.time()) - timedelta(weeks=EVENINGS)
QUERIES: dict[str, tuple[requests.Request, type[replies.Reply]]] = {
    "Standings of all time": (requests.GetStandings(), replies.Standings),
    "Standings of the last five years": (
        requests.GetStandings(str(date.today() - timedelta(weeks=260))),
        replies.Standings,
    ),
    "Standings of tonight": (requests.GetStandings(tonight=True), replies.Standings),
    "A player's record": (requests.GetCareer("player 7"), replies.Career),
    "A player's games": (requests.GetHistory(player="player 7"), replies.History),
    "Past tournaments": (requests.GetTournaments(), replies.PastTournaments),
    "The first tournament": (requests.GetTournament(1), replies.FoundTournament),
}


class Client:
    def __init__(self, server: Server, name: str) -> None:
        self._socket = socket.create_connection(("127.0.0.1", server.port), timeout=30)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._decoder, self.close = reply_decoder(), self._socket.close
        secret = host_secret_of((server.home / HOST_FILE).read_text())
        self.ask(requests.Hello(requests.VERSION, name, host_secret=secret), replies.Welcome)

    def ask(self, request: requests.Request, kind: type[replies.Reply]) -> float:
        """Returns the milliseconds until the answer."""
        began = time.perf_counter()
        self._socket.sendall(encode(request))
        while data := self._socket.recv(1 << 20):
            heard = list(self._decoder.feed(data))
            assert not any(isinstance(each, replies.Refused) for each in heard), heard
            if any(isinstance(each, kind) for each in heard):
                return 1000 * (time.perf_counter() - began)
        raise ConnectionError


def season(rig: Rig) -> str:
    _store_season(home := rig.home_with_key())
    lines = {}
    with rig.referee(home) as server:
        lines["Nothing else"] = _beside_a_game(server, lambda _: _timed(partial(time.sleep, 1)))
        for label, query in QUERIES.items():
            lines[label] = _beside_a_game(server, partial(_query, query, 3 * rig.repeats))
        for label, change in (
            ("Renaming a player", requests.Rename("renamed", "player 1")),
            ("Merging two, and rating ten years again", requests.Merge("player 2", "player 3")),
        ):
            lines[label] = _beside_a_game(server, partial(_change, change, home))
    return report.listing(f"{EVENINGS} evenings among {NAMES} players", lines)


def _query(query: tuple[requests.Request, type[replies.Reply]], times: int, host: Client) -> float:
    return median(host.ask(*query) for _ in range(times))


def _change(request: requests.Request, home: Path, host: Client) -> float:
    def until_done() -> None:
        host.ask(request, replies.Said)
        unfinished = "SELECT relabel_from FROM players UNION SELECT rate_from FROM folder"
        while db.read(unfinished) != [(None,)]:
            host.ask(requests.Browse(), replies.Lobby)  # or the referee would give the link up
            time.sleep(0.05)

    with closing(Database(home)) as db:
        return _timed(until_done)


def _timed(work: Callable[[], None]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def _beside_a_game(server: Server, work: Callable[[Client], float]) -> str:
    with closing(Client(server, "host")) as host, closing(Client(server, "solo")) as player:
        moves = _moves(player)
        next(moves)
        with ThreadPoolExecutor(1) as pool:
            taken, waits = pool.submit(work, host), [next(moves)]
            while not taken.done():
                time.sleep(0.002)
                waits.append(next(moves))
    waits.sort()
    spread = f"{duration(waits[len(waits) * 99 // 100])} at p99, {duration(waits[-1])} at worst"
    return f"{duration(taken.result())}. Another table's move: {spread}"


def _moves(player: Client) -> Iterator[float]:
    """Flags go on and off, on a new board well before the limit of moves."""
    for number in count():
        if not number % 4000:
            opening = requests.Open("mines", {"players": 1}, token_hex(16))
            player.ask(opening, replies.Snapshot)
            time.sleep(0.05)
        yield player.ask(requests.Move(1, number + 1, "fa1"), replies.Event)


def _store_season(home: Path) -> None:
    """Straight into the journal: to play them all would take minutes."""
    plan, rng, day = games.checkers(), Random(0), FIRST_EVENING
    acts = [Act("move", ply % 2, move, 1000 * ply) for ply, move in enumerate(plan["games"][0])]
    model = Record("checkers", plan["options"], ["", ""], acts=acts)
    model.outcome = outcome = model.played().outcome
    assert outcome
    with closing(Journal(home, "earlier", public=True, clock=lambda: day.timestamp())) as journal:
        db, codes = journal.db, (f"{number:06}" for number in count())
        results, store = Results(db, public=True), TournamentStore(db, "earlier")
        everyone = [
            Entrant(name, StoredSeat(name, player=Players(db).register(name, name), secret_id=name))
            for name in (f"player {number}" for number in range(NAMES))
        ]
        for week in range(1, EVENINGS + 1):
            day, present = FIRST_EVENING + timedelta(weeks=week), rng.sample(everyone, PRESENT)
            state = State(
                game="checkers",
                options=plan["options"],
                total_rounds=ROUNDS,
                break_seconds=0,
                organiser="host",
                stage="over",
                entrants=present,
            )
            for _ in range(ROUNDS):
                order = rng.sample(range(PRESENT), PRESENT)
                pairs = zip(order[::2], order[1::2], strict=True)
                state.rounds.append([Pairing([*pair], table=next(codes)) for pair in pairs])
                for pairing in state.rounds[-1]:
                    seats = [present[number].seat for number in pairing.seats]
                    record = replace(model, players=[e.key for e in seats], date=str(day.date()))
                    game = journal.begin(pairing.table, False, 1, seats, record)
                    journal.finish(game, seats, record)
                    Archive(db, public=True).add(game, record, public=True)
                    results.add(game, record, seats, public=True, taken_back=False)
                    store.award(pairing, game, [outcome.half_points(seat) for seat in (0, 1)])
            store.save(store.add(state), state)
            finished(results.ratings.catch_up())
            journal.commit()
