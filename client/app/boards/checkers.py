"""The checkerboard: picking squares. A capture is entered hop by hop."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Self

from linkcable.client.app.actions import Action
from linkcable.client.app.boards.board import BoardModel, Gestures, Play
from linkcable.client.session.replica import Replica
from linkcable.engine.checkers.board import BIT, WHITE, Move, Position, after, place
from linkcable.engine.checkers.game import Checkers
from linkcable.engine.checkers.notation import colours, fitting, read_path, why_not
from linkcable.engine.errors import Illegal

CELL_OF = {square: 8 * place(square)[0] + place(square)[1] for square in BIT}
SQUARE_AT = {cell: square for square, cell in CELL_OF.items()}
HOP = 0.18

Pieces = dict[int, tuple[str, bool]]
"""For each occupied square, the piece's colour and whether it is a king."""
Path = tuple[int, ...]
Squares = tuple[Pieces, dict[int, str], dict[int, str]]
"""By square: the pieces, where a pick can go next, and what is highlighted."""


def _is_near(one: int, other: int) -> bool:
    down, across = (abs(a - b) for a, b in zip(place(one), place(other), strict=True))
    return 0 < down == across <= 2


@cache
def _near(square: int) -> set[int]:
    """The squares that a step or one jump could reach."""
    return {other for other in BIT if _is_near(square, other)}


def pieces_of(position: Position) -> Pieces:
    black, white = colours(position)
    return {
        square: ("black" if black & bit else "white", bool(position[2] & bit))
        for square, bit in BIT.items()
        if bit & (black | white)
    }


def hops(pieces: Pieces, path: Path) -> Iterator[Pieces]:
    """The board after each hop of a capture."""
    for start, end in pairwise(path):
        pieces = pieces.copy()
        pieces[end] = pieces.pop(start)
        del pieces[SQUARE_AT[(CELL_OF[start] + CELL_OF[end]) // 2]]
        yield pieces


class CheckersModel(BoardModel):
    view: Checkers
    cells = range(64)

    def __init__(self, table: Replica, play: Play) -> None:
        super().__init__(table, play)
        self.pieces = pieces_of(self.view.position)
        self.flipped = table.viewer is None or self.side(table.viewer) != WHITE
        """Black's side is at the bottom for everyone but White."""
        self.focus = CELL_OF[11 if self.flipped else 22]
        self.path: Path = ()
        """The squares picked so far. While it is the other side's turn, two are a premove."""
        self._has_played = False
        """Whether the next move to be heard was picked here, and so has been shown already."""
        self._lifted: int | None = None
        """The cell of a piece that a drag would carry."""

    def view_actions(self) -> list[Action]:
        return [Action("flip", "flip", self._flip, key="f", usage="turn the board round")]

    def gestures(self) -> Gestures:
        picks: Gestures = {"tap": self.pick, "lift": self.lift, "drop": self.drop}
        return picks | dict.fromkeys(("hold", "escape"), lambda _: self.cancel())

    def position(self, now: float, ahead: int = 0) -> str:
        """A pick outlasts the other side's move, as a premove does. `ahead` counts own moves."""
        table = self.table
        own = sum(seat in row for row in table.move_rows for seat in table.seats)
        return f"{table.round} {own + ahead} {table.in_play}"

    def carry_on(self, before: Self) -> None:
        super().carry_on(before)
        if before.table.stage != "waiting":
            self.flipped = before.flipped

    def show_seat(self, seat: int) -> None:
        self.flipped = seat != WHITE

    def heard(self, now: float) -> None:
        super().heard(now)
        before, self.pieces = self.pieces, pieces_of(self.view.position)
        is_unseen = before != self.pieces and not self._has_played
        if is_unseen and (move := self.view.last) and len(move.path) > 2:
            self.animation.add([(pieces, HOP) for pieces in hops(before, move.path)][:-1], now)
        early, self.path = self.path, ()
        self.sent, self._has_played = (), False
        if early and len(self.table.seats) == 1 and self.table.may_move(now):
            self._play_early(early)

    def pick(self, cell: int) -> None:
        self.focus, self._lifted, square = cell, None, SQUARE_AT.get(cell)
        waiting = self.table.in_play and self.view.turn not in self.table.seats
        if not waiting:
            self.need_turn()
        if square is None and not self.path:
            raise Illegal("Only the dark squares are played on.")
        if square is None:
            self.cancel()
            return
        if own := bool(BIT[square] & self.view.position[1 if waiting else 0]):
            self._lifted = cell
        if waiting:
            self._pick_early(square, own)
        else:
            self._pick_in_turn(square)

    def lift(self, cell: int) -> None:
        """The start of a drag, which must not let go of a piece that is picked already."""
        if self.path[-1:] != (SQUARE_AT.get(cell),):
            self.pick(cell)

    def drop(self, cell: int) -> None:
        """The end of a drag, which began with a pick."""
        if self._lifted not in (None, cell):
            self.path = self.path or (SQUARE_AT[self._lifted],)
            self.pick(cell)

    def _flip(self) -> None:
        self.flipped = not self.flipped

    def _pick_early(self, square: int, own: bool) -> None:
        path, self.path = self.path, ()
        if own:
            self.path = () if path == (square,) else (square,)
        elif not path:
            raise Illegal("It is not your turn. For a premove, pick a piece of yours.")
        elif len(path) == 1:
            down, across = (abs(a - b) for a, b in zip(place(*path), place(square), strict=True))
            if (down, across) != (1, 1) and (down % 2 or (down + across) % 4):
                raise Illegal(f"The piece on {path[0]} cannot go to {square}.")
            self.path = (*path, square)

    def _play_early(self, path: Path) -> None:
        """A premove that has become illegal is dropped."""
        with suppress(Illegal):
            for square in path:
                self._pick_in_turn(square)
            if len(path) == 1 or self.path[:1] == path[:1]:
                return
        self.path = ()

    def _pick_in_turn(self, square: int) -> None:
        found = self._after_pick(self.path, square)
        if isinstance(found, Move):
            self.path, self._has_played = (), True
            self.play(found.text)
        else:
            self.path = found
            self.focus = CELL_OF[found[-1]] if found else self.focus

    def _after_pick(self, before: Path, square: int) -> Path | Move:
        """The squares that are then picked, or the move that they make."""
        moves, position = list(self.view.legal.values()), self.view.position
        path = (*before, square)
        routes = _along(path, moves)
        if not routes and before == (square,):
            return ()
        if not routes and BIT[square] & position[0]:
            path = (square,)
            routes = _along(path, moves)
        elif not routes and before:  # the end of a capture will do, if one route leads there
            routes = [e for e in fitting(path, moves) if e in _along(before, moves)]
            if len(routes) > 1:
                raise Illegal("More than one route leads there: pick the next hop.")
        if not routes:
            raise Illegal(why_not(path, position, moves))
        if len(path) > 1 and len(routes) == 1:
            return routes[0]
        while len(path) > 1 and len({route.path[len(path)] for route in routes}) == 1:
            path = routes[0].path[: len(path) + 1]
        return path

    def likely_picks(self, path: Path) -> dict[int, Path | Move]:
        """What a pick would lead to from `path`, for the squares that make sense there."""
        found: dict[int, Path | Move] = {path[0]: ()} if len(path) == 1 else {}
        if self.view.turn in self.table.seats:
            routes = _along(path, list(self.view.legal.values()))
            ends = {route.path[-1] for route in routes if path}
            for square in {route.path[len(path)] for route in routes} | ends:
                with suppress(Illegal):
                    found[square] = self._after_pick(path, square)
            return found
        own = {square for square, bit in BIT.items() if bit & self.view.position[1]}
        if len(path) == 1:
            return found | {square: (*path, square) for square in _near(path[0]) - own}
        return {} if path else {square: (square,) for square in own}

    @property
    def has_half_move(self) -> bool:
        return bool(self.path)

    def cancel(self) -> None:
        self.path = ()

    def status(self, now: float) -> str:
        if self.path and self.view.turn not in self.table.seats:
            start, *end = self.path
            return f"Premove: {start} to {end[0] if end else '...'}"
        if len(self.path) > 1:
            return "Keep jumping: pick the next square."
        if self.path:
            return f"Pick where the piece on {self.path[0]} goes."
        forced = all(move.taken for move in self.view.legal.values())
        mine = self.table.may_move(now) and len(self.table.seats) == 1
        return "Your move: you must capture." if forced and mine else ""

    def material(self, seat: int) -> str:
        own = colours(self.view.position)[self.side(seat)]
        pieces, kings = own.bit_count(), (own & self.view.position[2]).bit_count()
        counts = (pieces - kings, "man", "men"), (kings, "king", "kings")
        return ", ".join(f"{n} {one if n == 1 else more}" for n, one, more in counts if n)

    def squares(self, now: float) -> Squares:
        sent = self.sent_turn()
        if moving := self.animation.at(now)[0]:
            return moving, {}, self.squares_at(self.path, is_still=False)[2]
        return self.squares_at(self.view.legal[sent] if sent else self.path)

    def squares_at(self, picks: Path | Move, *, is_still: bool = True) -> Squares:
        """As they look with these squares picked, or after this move."""
        view, table = self.view, self.table
        if isinstance(picks, Move):
            return pieces_of(after(view.position, picks)), {}, dict.fromkeys(picks.path, "trail")
        is_ours = is_still and table.stage == "playing" and view.turn in table.seats
        routes = _along(picks, list(view.legal.values())) if is_ours else []
        marks = {route.path[len(picks)]: "target" if picks else "movable" for route in routes}
        hinted = read_path(self.hinted) if self.hinted else ()
        highlights = dict.fromkeys(view.last.path if view.last else (), "trail")
        highlights |= dict.fromkeys(picks or hinted, "picked")
        return [self.pieces, *hops(self.pieces, picks if is_ours else ())][-1], marks, highlights


def _along(path: Path, moves: list[Move]) -> list[Move]:
    return [move for move in moves if move.path[: len(path)] == path]
