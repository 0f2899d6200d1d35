"""The little that is particular to one game's files. A game needs no dialect of its own."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from linkcable.engine.checkers.board import Position, after, legal_moves
from linkcable.engine.checkers.game import Checkers
from linkcable.engine.checkers.notation import fitting, read_path, write_fen
from linkcable.engine.colony.game import Colony
from linkcable.engine.errors import Refusal, Unreadable
from linkcable.engine.game import Game, View, Viewer
from linkcable.engine.mines.game import Minesweeper
from linkcable.engine.mines.grid import HIDDEN, MINE
from linkcable.engine.mines.sweeper import Sweeper
from linkcable.engine.options import Options
from linkcable.engine.records import pdn
from linkcable.engine.records.sheets import Sheet
from linkcable.engine.records.syntax import word

G = TypeVar("G", bound=Game)


def view_of(game: Game, viewer: Viewer) -> View:
    """What a viewer who arrives now is shown."""
    view = game.view(game.options, game.seats, viewer)
    for fact, at in game.recap(viewer):
        view.hear(fact, at)
    return view


class Dialect(Generic[G]):
    suffix = ".txt"

    def heading(self, game: G) -> dict[str, str]:
        """The tags that say which game this is."""
        return {"Game": game.title}

    def position(self, game: G) -> str:
        """The position on one line."""
        return "/".join(str(view_of(game, None)).splitlines())

    def standardise(self, sheet: Sheet) -> None:
        """Rewrite what other programs write differently."""

    def read(self, game: G, seat: int, move: str) -> str:
        return game.parse_move(seat, move)

    def spell(self, game: G, move: str) -> str:
        """A legal move as a file has it."""
        return word(move)

    def clarify(self, game: G, move: str, following: Iterable[str]) -> str | None:
        """What a move that the game refused must mean, given the moves after it."""
        return None

    def playing_on(self, game: G) -> Options:
        """The options, if any, under which this finished game would still be on."""
        return {}


class Pdn(Dialect[Checkers]):
    suffix = ".pdn"

    def heading(self, game: Checkers) -> dict[str, str]:
        return {"GameType": "21"} | ({"SetUp": "1"} if game.options["fen"] else {})

    def position(self, game: Checkers) -> str:
        return write_fen(game.position)

    def standardise(self, sheet: Sheet) -> None:
        pdn.standardise(sheet)

    def read(self, game: Checkers, seat: int, move: str) -> str:
        # Old collections put x in many quiet moves, and looking those up beats parsing them.
        if move in game.legal:
            return move
        quiet = move.replace("x", "-")
        return quiet if quiet in game.legal else game.parse_move(seat, move)

    def spell(self, game: Checkers, move: str) -> str:
        """PDN 3.0 wants a capture's route only where its two ends do not tell which it is."""
        origin, *_, end = game.legal[game.read(move)].path
        alike = [m for m in game.legal.values() if (m.path[0], m.path[-1]) == (origin, end)]
        return f"{origin}x{end}" if len(alike) == 1 and alike[0].taken else game.read(move)

    def clarify(self, game: Checkers, move: str, following: Iterable[str]) -> str | None:
        """Of a short capture's routes, the one that outlasts the others.

        The routes advance together, each as the set of positions that it may have reached. Only a
        capture adds to a set, and pieces run out, so the work is linear in the moves that follow.
        """

        def readings(position: Position, text: str) -> dict[str, Position]:
            try:
                path = read_path(text)
            except Refusal:
                return {}
            legal = legal_moves(position, game.options["optional_capture"])
            return {each.text: after(position, each) for each in fitting(path, legal)}

        routes = {route: {reached} for route, reached in readings(game.position, move).items()}
        if len(routes) < 2 or game.outcome:
            return None
        for text in following:
            onward = {
                route: reached
                for route, positions in routes.items()
                if (reached := {end for at in positions for end in readings(at, text).values()})
            }
            if len(onward) == 1:
                return next(iter(onward))
            if not onward:
                break
            routes = onward
        raise Unreadable(f"That could be {' or '.join(routes)}, and no later move shows which.")

    def playing_on(self, game: Checkers) -> Options:
        return {"play_on": True} if game.outcome and game.outcome.drawn else {}


class ColonyText(Dialect[Colony]):
    def position(self, game: Colony) -> str:
        return "/".join(",".join(row) for row in game.rows())


class MinesText(Dialect[Minesweeper]):
    def position(self, game: Minesweeper) -> str:
        return " ".join(map(self._board, game.sweepers))

    def _board(self, sweeper: Sweeper) -> str:
        marks = "".join(
            "F" if cell in sweeper.flags else {HIDDEN: "#", MINE: "*", 0: "."}.get(n, str(n))
            for cell, n in enumerate(sweeper.visible)
        )
        width = sweeper.grid.columns
        return "/".join(marks[start : start + width] for start in range(0, len(marks), width))


_DIALECTS: dict[type[Game], Dialect[Any]] = {
    Checkers: Pdn(),
    Colony: ColonyText(),
    Minesweeper: MinesText(),
}


def dialect_of(kind: type[Game]) -> Dialect[Any]:
    return _DIALECTS.get(kind) or Dialect()
