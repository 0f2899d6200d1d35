"""What can be chosen about a game of Minesweeper, and the limits on it."""

import re

from linkcable.engine.errors import Illegal, Unreadable, quoted
from linkcable.engine.mines.grid import Grid, grid_of
from linkcable.engine.mines.noguess import most_mines
from linkcable.engine.options import Option, Options

USUAL_MINES = {"7x10": 10, "9x9": 10, "16x16": 40, "16x30": 99}
NAMED_SIZES = {"beginner": "9x9", "intermediate": "16x16", "expert": "16x30"}
SOLO_SIZE, RACE_SIZE = "7x10", "16x16"
"""The original's board. With its opening given, a race on that would be over in seconds."""
MOST_RACERS = 64
ROWS, COLUMNS = range(4, 27), range(4, 51)

DECLARED = (
    Option(
        "size", "Rows x columns, or beginner, intermediate, expert", "", ("", *USUAL_MINES), "usual"
    ),
    Option("mines", "Number of mines", 0, (0, 10, 15, 20, 30, 40, 60, 80, 99, 130), unset="usual"),
    Option("players", "Most racers; 1 is the solo game", 8, range(1, MOST_RACERS + 1)),
    Option("no_guess", "The board needs no guess", False, (False, True), solo=True),
    Option(
        "sudden_death",
        "A racer who makes a mistake is out",
        False,
        (False, True),
        solo=False,
        is_rare=True,
    ),
    Option(
        "open_boards",
        "Spectators see every racer's board",
        False,
        (False, True),
        solo=False,
        is_rare=True,
    ),
)


def grid_for(options: Options) -> Grid:
    return grid_of(*map(int, options["size"].split("x")))


def normalised(options: Options) -> Options:
    """The options with a standard spelling of the size and a definite number of mines."""
    usual = SOLO_SIZE if options["players"] == 1 else RACE_SIZE
    size = "".join(options["size"].lower().split()) or usual
    found = re.fullmatch(r"(\d{1,4})[x*\u00d7](\d{1,4})", NAMED_SIZES.get(size, size))
    if not found:
        raise Unreadable(f"Cannot read the size {quoted(size)}. Try 16x30 (rows x columns).")
    rows, columns = int(found[1]), int(found[2])
    if rows not in ROWS or columns not in COLUMNS:
        raise Illegal(
            f"A board has {ROWS[0]} to {ROWS[-1]} rows and {COLUMNS[0]} to {COLUMNS[-1]} columns."
        )
    size = f"{rows}x{columns}"
    mines = options["mines"] or USUAL_MINES.get(size, rows * columns // 6)
    no_guess = options["no_guess"] or options["players"] > 1
    most = most_mines(grid_of(rows, columns)) if no_guess else rows * columns - 1
    if not 1 <= mines <= most:
        kind = " that needs no guess" if no_guess else ""
        raise Illegal(f"A {size} board{kind} takes 1 to {most} mines.")
    return options | {"size": size, "mines": mines, "no_guess": no_guess}
