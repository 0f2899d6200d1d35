"""Whole games of every kind, played at random and journalled as the referee would."""

from collections.abc import Iterator, Mapping
from random import Random

from linkcable.engine.catalog import GAMES
from linkcable.engine.errors import Refusal
from linkcable.engine.game import DEPARTURES, Act, Game
from linkcable.engine.mines.game import Minesweeper
from linkcable.engine.mines.grid import HIDDEN
from linkcable.engine.options import Value
from linkcable.engine.record import Record

NAMES = ("Ann", "Zoë", 'Bo "Ace" Li', "[x] {y} (z)", "back\\slash\\", "José", "李雷", '"] 1-0 *')
POSITIONS = ("B:W21,K5:BK14,K17", "W:W22,24,27,32:B7,10,15,20", "B:WK29,K32:BK1,K4")
CLOCKS = ("", "", "0.2+0", "0.5+1", "5+3")


def random_records(seed: int, count: int, name: str | None = None) -> Iterator[Record]:
    """Games of one kind, or of each in turn."""
    rng = Random(seed)
    names = [name] if name else ["checkers", "colony", "mines"]
    return (random_record(rng, names[n % len(names)]) for n in range(count))


def random_record(
    rng: Random, name: str, options: Mapping[str, Value] | None = None, mishaps: bool = True
) -> Record:
    """With `mishaps`, players may leave or agree a draw, and the game may be left unfinished."""
    kind = GAMES[name]
    settled = kind.validate_options(random_options(rng, name) if options is None else options)
    record = Record(
        name,
        settled,
        rng.sample(NAMES, rng.choice(kind.seating(settled))),
        _dealt(kind, settled, rng),
        date=rng.choice(["", "2024-02-29"]),
        event=rng.choice(["", 'Club night [2] "final"']),
    )
    game = record.opening()
    risk = rng.choice([0, 0.02, 0.1]) if mishaps else 0
    at = 0
    while not game.outcome and rng.random() >= risk / 4:
        at += rng.choice([0, 1000, rng.randrange(3000)])
        if game.deadline is not None and at >= game.deadline:
            act = Act("tick", at=at)
        elif rng.random() < risk:
            act = _mishap(game, rng, at)
        else:
            seat = rng.choice(game.playing) if game.turn is None else game.turn
            act = Act("move", seat, _move(game, seat, rng), at)
        try:
            game.apply(act)
        except Refusal:  # frozen, paused, or a draw where there are none
            continue
        record.acts.append(act)
    record.outcome = game.outcome
    return record


def random_options(rng: Random, name: str) -> dict[str, Value]:
    def sometimes() -> bool:
        return rng.random() < 0.3

    if name == "checkers":
        fen = rng.choice(POSITIONS) if sometimes() else ""
        return {"clock": rng.choice(CLOCKS), "optional_capture": sometimes(), "fen": fen}
    if name == "colony":
        players = rng.randint(2, 4)
        size = rng.randint(players, 4)
        return {"clock": rng.choice(CLOCKS), "players": players, "size": size}
    return {
        "size": rng.choice(["6x6", "5x11"]),
        "mines": rng.randint(4, 7),
        "players": rng.choice([1, 1, 2, 4]),
        **{option: sometimes() for option in ("no_guess", "sudden_death", "open_boards")},
    }


def _dealt(kind: type[Game], options: dict[str, Value], rng: Random) -> str:
    dealing = kind.deal(options, rng)
    while True:
        try:
            next(dealing)
        except StopIteration as done:
            return done.value


def _mishap(game: Game, rng: Random, at: int) -> Act:
    seat = rng.choice(game.playing)
    retirement = Act("retire", seat, rng.choice([*DEPARTURES, "resigned", "absent"]), at)
    return rng.choice([retirement, Act("draw", seat, at=at), Act("resume", at=at)])


def _move(game: Game, seat: int, rng: Random) -> str:
    if not isinstance(game, Minesweeper):
        return rng.choice(game.moves())
    sweeper = game.sweepers[seat]
    if sweeper.lane.state == "paused":
        return "resume"
    if rng.random() < 0.1:
        return rng.choice(["pause", "hint", "finish", "finish"])
    # A player who peeks at the mines, and slips now and then, reaches every ending.
    hidden = [cell for cell, shown in enumerate(sweeper.visible) if shown == HIDDEN]
    cell = rng.choice(hidden if rng.random() < 0.9 else game.grid.cells)
    flag = cell in sweeper.flags or (cell in game.mines) != (rng.random() < 0.1)
    return ("f" if flag else "") + game.grid.name(cell)
