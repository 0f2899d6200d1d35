"""The full-screen client beside a bare prompt_toolkit board."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from statistics import median

from bench.speed import games, report
from bench.speed.report import duration
from bench.speed.rig import BASELINES, Command, Figures, Rig, Server
from bench.speed.terminal import ENTER, LARGE, LEFT, RIGHT, SMALL, Terminal, terminal
from linkcable.engine.colony.board import board_of
from linkcable.engine.mines.game import Minesweeper
from linkcable.engine.mines.grid import HIDDEN

Size = tuple[int, int]
Opener = Callable[[Rig, Size], AbstractContextManager[Terminal]]

BARE_COMMAND = (sys.executable, BASELINES / "bare_board.py")
BARE, RACE = "Bare board", "Eight-lane race"
BARE_DRAWN, BOARD_DRAWN, DIRECTIONS = "1 2 3", r"\? help", "Space play"
LESSON = "skip the lesson"
PRESSES = 20
MOVES = 30


def _ours(words: str) -> Command:
    return ["linkcable", *words.split(), "--name=Ann"]


@contextmanager
def _bare(rig: Rig, size: Size) -> Iterator[Terminal]:
    with terminal(rig, BARE_COMMAND, size) as board:
        board.wait_for(BARE_DRAWN)
        yield board


@contextmanager
def _local(game: str, rig: Rig, size: Size) -> Iterator[Terminal]:
    with terminal(rig, _ours(f"play {game}"), size) as board:
        board.wait_for(f"{BOARD_DRAWN}|{DIRECTIONS}|{LESSON}")
        if DIRECTIONS in board.text or LESSON in board.text:
            board.press(" " if DIRECTIONS in board.text else "\x1b")
            board.wait_for(BOARD_DRAWN)
        yield board


@contextmanager
def hosted(game: str, rig: Rig, size: Size) -> Iterator[tuple[Terminal, Server]]:
    with terminal(rig, _ours(f"host {game} --bind 127.0.0.1 --port 0"), size) as host:
        host.wait_for(address := r"linkcable join 127\.0\.0\.1:(\d+)")
        yield host, Server(host.pid, int(re.findall(address, host.text)[0]), host.home)


@contextmanager
def _race(rig: Rig, size: Size) -> Iterator[Terminal]:
    with (
        hosted("mines --size expert", rig, size) as (host, server),
        rig.load(server, "rivals", count=7),
    ):
        host.wait_for("Go!")
        yield host


BOARDS: dict[str, Opener] = {
    BARE: _bare,
    "Checkers": partial(_local, "checkers"),
    "Colony, size 6": partial(_local, "colony --size 6"),
    "Minesweeper, expert": partial(_local, "mines --size expert"),
    RACE: _race,
}


def keys(rig: Rig) -> str:
    names = [name for name in BOARDS if name != BARE or not rig.alone]
    with ExitStack() as stack:
        small = {name: stack.enter_context(BOARDS[name](rig, SMALL)) for name in names}
        small_ms = _key_to_paint(rig, small)
        idle = {name: board.idle(rig.seconds) for name, board in small.items()}
    with ExitStack() as stack:
        large = {name: stack.enter_context(BOARDS[name](rig, LARGE)) for name in names}
        large_ms = _key_to_paint(rig, large)

    key_rows, idle_rows = [], []
    for name in names:
        cpu, paints, sent = idle[name]
        ticks = rig.seconds + 1 if name == RACE else 0
        ratio = report.ratio(small_ms[name], small_ms.get(BARE), 1.5, rig.repeats)
        quick, still = report.verdict(median(large_ms[name]) < 8), report.verdict(paints <= ticks)
        if name == BARE:
            ratio = quick = still = report.NONE
        key_rows.append(
            (name, duration(median(small_ms[name])), ratio, duration(median(large_ms[name])), quick)
        )
        idle_rows.append((name, report.share(cpu), str(paints), str(sent), still))
    key_header = ("Board", "80x24", "At most 1.5x the bare board", "200x50", "Under 8 ms")
    idle_header = ("Board", "CPU", "Paints", "Bytes", "No repaint unless a clock ticks")
    return "\n\n".join(
        (
            report.table("Key to paint", key_header, key_rows),
            report.table(f"Idle for {rig.seconds:g} s", idle_header, idle_rows),
        )
    )


def across(rig: Rig) -> str:
    # No move here is animated, so the other terminal's next paint is the move itself.
    checkers = next(
        game[:MOVES]
        for game in games.checkers()["games"]
        if len(game) > MOVES and all(move.count("x") < 2 for move in game[:MOVES])
    )
    times = {}
    for name, game, moves in (
        ("Checkers", "checkers", checkers),
        ("Colony, size 6", "colony --size 6", board_of(6).names[:MOVES]),
    ):
        with _pair(game, rig) as (host, guest, _):
            turns = [(host, guest), (guest, host)]
            times[name] = [_move_to_paint(*turns[n % 2], move) for n, move in enumerate(moves)]
    # On a board this small, every cell opened moves a lane on the rival's screen.
    with (
        _pair("mines --size 9x9 --mines 20", rig) as (host, guest, server),
        rig.load(server, "rivals", count=6) as race,
    ):
        host.wait_for("Go!")
        times[RACE] = [_move_to_paint(host, guest, cell) for cell in _numbered_cells(race)]
    bare = None
    if not rig.alone:
        with _bare(rig, SMALL) as board:
            bare = _key_to_paint(rig, {BARE: board})[BARE]
    rows = [
        (name, duration(median(each)), report.ratio(each, bare, 3, rig.repeats))
        for name, each in times.items()
    ]
    rows += [(f"{BARE}, its own key to paint", duration(median(bare)), report.NONE)] if bare else []
    header = ("Board", "80x24", "At most 3x the bare board")
    return report.table("Key in one terminal to paint in the other", header, rows)


def launch(rig: Rig) -> str:
    programs = {} if rig.alone else {BARE: (BARE_COMMAND, BARE_DRAWN)}
    programs["The menu"] = (_ours(""), "Play here")
    programs["`play checkers`"] = (_ours("play checkers"), BOARD_DRAWN)
    programs["`host checkers`"] = (_ours("host checkers --bind 127.0.0.1 --port 0"), "join 127")
    times: dict[str, list[float]] = {name: [] for name in programs}
    home = rig.new_home()
    for _ in range(1 + 3 * rig.repeats):
        for name, (command, drawn) in programs.items():
            with terminal(rig, command, home=home if "host" in command else None) as program:
                times[name].append(program.wait_for(drawn))
    # The first launch compiles the bytecode, as installing would, and makes the host's key.
    times = {name: each[1:] for name, each in times.items()}
    bare = times.get(BARE)
    rows = [
        (
            name,
            duration(median(each)),
            report.ratio(each, None if each is bare else bare, 1.4, rig.repeats),
        )
        for name, each in times.items()
    ]
    header = ("Screen", "Time", "At most 1.4x the bare board")
    return report.table("Launch to first screen", header, rows)


@contextmanager
def _pair(game: str, rig: Rig) -> Iterator[tuple[Terminal, Terminal, Server]]:
    """A host and a guest, on a core each."""
    with (
        hosted(game, rig, SMALL) as (host, server),
        terminal(rig, _ours(f"join 127.0.0.1:{server.port}"), core=rig.load_core) as guest,
    ):
        guest.wait_for(BOARD_DRAWN)
        yield host, guest, server


def _key_to_paint(rig: Rig, boards: dict[str, Terminal]) -> dict[str, list[float]]:
    """Each board's times to move its cursor. The boards take turns, key by key."""
    times: dict[str, list[float]] = {name: [] for name in boards}
    for key in (RIGHT, LEFT) * (PRESSES * rig.repeats // 2):
        for name, board in boards.items():
            times[name].append(_press_to_paint(board, board, key))
    return times


def _move_to_paint(mover: Terminal, other: Terminal, move: str) -> float:
    mover.settle()
    mover.press(f"t{move}")
    mover.wait_for(rf"Move \(.*\).* {move}")
    return _press_to_paint(mover, other, ENTER)


def _press_to_paint(pressed: Terminal, watched: Terminal, key: str) -> float:
    watched.paint(0)
    sent = pressed.press(key)
    if not (painted := watched.paint(2)):
        raise RuntimeError(f"{key!r} changed nothing on this screen:\n{watched.text}")
    return 1000 * (painted - sent)


def _numbered_cells(race: Figures) -> list[str]:
    """Safe cells that are still hidden, and that open nothing but themselves."""
    game = Minesweeper(Minesweeper.validate_options({"size": "9x9", "mines": 20}), 2, race["setup"])
    hidden = (cell for cell in game.grid.cells if game.head_start[cell] == HIDDEN)
    cells = [cell for cell in hidden if cell not in game.mines and game.numbers[cell]]
    return [game.grid.name(cell) for cell in cells[:-1]]  # the last could end the race
