"""The referee alone, under loads that the peers have no counterpart for."""

from bench.speed import games, report
from bench.speed.report import duration, spread
from bench.speed.rig import SCRIPTS, Rig, serve
from bench.speed.terminal import terminal
from linkcable.engine.mines.grid import grid_of
from linkcable.server.limits import Limits

DENSE_BOARDS = {"26x50": 433, "16x30": 130}
BURST = 10
SYNC_MS = 40
EXPERT_CELLS = [*map(grid_of(16, 30).name, grid_of(16, 30).cells)]


def connections(rig: Rig) -> str:
    # The warm-up outlasts the load's own pause of 100 ms or more, as Node collects after set-up.
    times = {"warmUp": 4000 * rig.seconds, "measure": 10_000 * rig.seconds}
    figures = rig.measure("paced", tables=5000, variant="tls", **times, **games.checkers())
    return report.listing(
        "10,000 connections over TLS, each table making a move a second",
        {
            "Move reaches the opponent, p50": duration(figures["p50"]),
            "p99": report.under(figures["p99"], 25),
            "Slowest": duration(figures["max"]),
            "Moves a second": report.number(figures["movesPerSecond"]),
            **{label: report.share(figures[key]) for key, label in report.CONDITIONS.items()},
        },
    )


def colony(rig: Rig) -> str:
    rows = []
    for size in (4, 6, 9):
        figures = rig.measure("flatOut", tables=200, **games.random_games("colony", 101, size=size))
        rows.append((str(size), duration(figures["cpuMsPerMove"]), spread(figures)))
    header = ("Size", "Server CPU a move", "Move reaches the opponent")
    return report.table("200 busy tables of Colony", header, rows)


def races(rig: Rig) -> str:
    options = {"size": "16x30", "players": 8}
    figures = rig.measure("races", tables=25, options=options, names=EXPERT_CELLS)
    return report.listing(
        "25 eight-player races on expert boards, all flat out",
        {"Server CPU a move": duration(figures["cpuMsPerMove"]), "Cell opens": spread(figures)},
    )


def lobby(rig: Rig) -> str:
    plan = {"tables": 1000, "browsers": 50, "everyMs": 10, "game": "checkers", "options": {}}
    with (
        rig.referee() as server,
        rig.load(server, "lobby", **plan) as figures,
        terminal(rig, ["linkcable", "join", f"127.0.0.1:{server.port}"]) as guest,
    ):
        shown = guest.wait_for(r"guest \d")
        following = guest.idle(rig.seconds)
    return report.listing(
        "A lobby of 1,000 tables",
        {
            "A change reaches all of 50 browsers": spread(figures),
            "Server CPU a change": duration(figures["cpuMsPerChange"]),
            "The list reaches a newcomer": duration(figures["enterMs"]),
            "`linkcable join`, launch to lobby": duration(shown),
            "Its CPU at 100 changes a second": report.share(following.cpu_share),
        },
    )


def arrivals(rig: Rig) -> str:
    figures = rig.measure("arrivals", count=500, **games.checkers())
    return report.listing(
        "500 spectators arriving at once",
        {
            "Until all see the board": duration(figures["ms"]),
            "Server CPU": duration(figures["cpuMs"]),
            "The game's moves before": spread(figures["quiet"]),
            "The game's moves meanwhile": spread(figures["during"]),
        },
    )


def tournament(rig: Rig) -> str:
    figures = rig.measure("tournament", count=200, rounds=5, variant="tls", **games.checkers())
    return report.listing(
        "A tournament of 200 over TLS, with no break between its five rounds",
        {
            "The slowest round is paired and seated": report.under(figures["seatedMs"], 2000),
            "Another table's moves meanwhile": spread(figures["during"]),
            "Their slowest": report.under(figures["during"]["max"], 50),
        },
    )


def hostile(rig: Rig) -> str:
    figures = rig.measure(
        "abandonedRace", flags=5000, sits=48, names=EXPERT_CELLS, **games.checkers()
    )
    return report.listing(
        "48 wrong claims to a race of 8 x 5,000 flags, and then its racers' return",
        {"Another table's slowest move": report.under(figures["during"]["max"], 50)},
    )


def disk(rig: Rig) -> str:
    """strace delays each sync, and stops the server for no other call."""
    syncs = "fsync,fdatasync"
    slow = ["strace", "-fqq", "--seccomp-bpf", "-o", "/dev/null", "-e", f"trace={syncs}"]
    slow += ["-e", f"inject={syncs}:delay_enter={SYNC_MS}ms", "-D", SCRIPTS / "linkcable"]
    plan = {"tables": 2, "measure": 10_000 * rig.seconds, **games.checkers()}
    with (
        rig.server([*slow, *serve()[1:]]) as server,
        rig.load(server, "paced", **plan) as figures,
    ):
        title = f"A move a second, on a disk that takes {SYNC_MS} ms to sync"
        return report.listing(title, {"Move reaches the opponent": spread(figures)})


def deals(rig: Rig) -> str:
    rows = []
    for size, mines in DENSE_BOARDS.items():
        board = {"size": size, "mines": mines, "players": 1, "no_guess": True}
        figures = rig.measure("deals", count=BURST, board=board, **games.checkers())
        moves = (spread(figures["quiet"]), spread(figures["during"]))
        rows.append((f"{size}, {mines} mines", duration(figures["ms"]), *moves))
    header = ("Board", "Until all are dealt", "A live game's moves before", "Meanwhile")
    return report.table(f"{BURST} dense no-guess boards at once", header, rows)


def long(rig: Rig) -> str:
    shuffle = ["1-5", "32-28", "5-1", "28-32"]
    moves = shuffle * (Limits().moves // 2)
    options = {"fen": "B:WK32:BK1", "play_on": True, "clock": games.CLOCK}
    with (
        rig.referee() as server,
        rig.load(server, "longGame", game="checkers", options=options, games=[moves]) as figures,
    ):
        watch = ["linkcable", "watch", f"127.0.0.1:{server.port}", "--table", figures["code"]]
        with terminal(rig, watch) as spectator:
            shown = spectator.wait_for("to move")
    return report.listing(
        f"Joining a game of {len(moves):,} moves, the longest allowed",
        {
            "The snapshot arrives": duration(figures["ms"]),
            "`linkcable watch`, launch to board": duration(shown),
        },
    )
