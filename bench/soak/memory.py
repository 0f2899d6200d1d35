"""Whether a real server's memory or start-up grows with the games that it has finished."""

from pathlib import Path
from statistics import median
from time import perf_counter

import trio

from linkcable.client.session.link import Dialer
from linkcable.client.session.session import Session
from linkcable.protocol.address import Address
from linkcable.protocol.requests import Resign
from tests.referees import link_to, pair, serve_process

GAMES = (
    ("checkers", {"clock": "999+0"}, ["11-15", "22-18", "15x22", "25x18"]),
    ("colony", {"size": 3}, ["a1", "c3", "a1", "b2"]),
    ("mines", {"size": "6x6", "mines": 4, "players": 2}, []),
)
STEPS = 5
AT_ONCE = 10


async def _play(address: Address, number: int) -> None:
    """A short game, on new connections at a new table."""
    game, options, moves = GAMES[number % len(GAMES)]
    async with pair(Dialer(address), game=game, **options) as players:
        for ply, move in enumerate(moves):
            await _move(players[ply % 2], move)
        await players[0].until(lambda: len(players[0].table.lines) >= len(moves))
        players[0].send(Resign(1))
        await players[0].until(lambda: players[0].table.record)


async def _move(session: Session, move: str) -> None:
    await session.until(lambda: not session.pending and session.table.may_move(0))
    session.move(move)


async def _start_up(folder: Path) -> float:
    """Median seconds from launch to a client's welcome."""
    times = []
    for _ in range(7):
        began = perf_counter()
        async with serve_process(folder) as (_, address):
            await (await link_to(address)).close()
            times.append(perf_counter() - began)
    return median(times)


def _resident(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


async def memory(folder: Path, games: int) -> None:
    async def play_from(first: int) -> None:
        for number in range(first, games // STEPS, AT_ONCE):
            await _play(address, number)

    async def skip_log() -> None:
        async for _ in server.stdout:
            pass

    async with serve_process(folder) as (server, address), trio.open_nursery() as nursery:
        nursery.start_soon(skip_log)
        for step in range(1, STEPS + 1):
            async with trio.open_nursery() as tables:
                for first in range(AT_ONCE):
                    tables.start_soon(play_from, first)
            print(f"{step * games // STEPS:>7,} games: {_resident(server.pid):.1f} MB resident")
        nursery.cancel_scope.cancel()
    empty, full = await _start_up(folder / "empty"), await _start_up(folder)
    print(f"Start-up: {empty:.3f} s with no games, {full:.3f} s with {games:,}")
