import json
from itertools import combinations, count
from pathlib import Path
from random import Random

import pytest
from msgspec import msgpack

from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Act
from linkcable.engine.mines import layouts
from linkcable.engine.mines.game import COUNTDOWN
from linkcable.engine.mines.grid import HIDDEN, MINE
from linkcable.engine.record import Record
from linkcable.engine.review import Mark, review
from linkcable.engine.search import DECIDED

SOLVED = json.loads(
    (Path(__file__).parents[2] / "bench/strength/data/colony-solved.json").read_text()
)


def record_of(name, moves, seats=2, setup="", **options):
    options = find_game(name).validate_options(options)
    record = Record(name, options, list("ABCD"[:seats]), setup)
    game = record.opening()
    for move in moves:
        record.acts.append(Act("move", game.turn or 0, move))
        game.apply(record.acts[-1])
    return record


def looks(limit):
    """A clock that runs out when it has been looked at so many times."""
    looked = count()
    return lambda: next(looked) / limit


def last_mark(record, limit=2000):
    return next(review(record, looks, [limit]))


def checkers_mark(moves, fen, **options):
    return last_mark(record_of("checkers", moves.split(), fen=fen, **options))


def test_verdicts_agree_with_the_solved_colony_positions():
    """The later positions, whose ends a short search can see, with every move in each."""
    thrown = kept = 0
    for case in sorted(SOLVED, key=lambda case: -len(case["moves"]))[:15]:
        for move in record_of("colony", case["moves"], size=3).played().moves():
            mark = last_mark(record_of("colony", [*case["moves"], move], size=3), 20_000)
            if move in case["winning"]:
                kept += 1
                assert mark.verdict == "ok"
                assert mark.chances == 1 - mark.seat
            else:
                thrown += 1
                assert mark.verdict == "blunder"
                assert "throws away a forced win" in mark.comment
            assert mark.best in case["winning"]
    assert min(thrown, kept) >= 15


def test_a_win_proven_later_in_the_game_is_known_at_the_moves_before():
    """With no time, the search sees one ply, and the game itself shows the rest."""
    assert last_mark(record_of("checkers", ["25-29"], fen="W:WK25:B17,21,4"), 1e-9).score < DECIDED
    record = record_of("checkers", ["25-29", "17-22", "29-25", "22x29"], fen="W:WK25:B17,21,4")
    assert all(mark.score > DECIDED for mark in review(record, looks, [1e-9]))


def test_a_move_into_a_shot_is_a_blunder_and_the_shot_is_best():
    record = record_of("checkers", ["23-19", "11-15"], fen="W:W18,22,23,29:B4,8,10,11")
    shot, blunder = review(record, looks, [2000])
    assert (blunder.seat, blunder.verdict, shot.verdict) == (1, "blunder", "ok")
    assert blunder.best != "23-19"
    assert blunder.best in blunder.comment
    assert shot.best == "11-15"
    assert min(blunder.chances, shot.chances) > 0.75


def test_a_slower_forced_win_is_no_mistake():
    mark = checkers_mark("4-8", "B:W29:B17,21,4,K26")
    assert (mark.verdict, mark.score > DECIDED) == ("ok", True)


def test_only_the_third_repetition_gives_up_a_win():
    shuffle, fen = "1-6 32-27 6-1 27-32 ", "B:WK32:BK1,K2,K3"
    assert checkers_mark(shuffle + "1-6", fen).verdict == "ok"
    drawing = checkers_mark("32-27 1-6 27-32 6-1 " * 2, "W" + fen[1:])
    assert (drawing.verdict, drawing.score) == ("blunder", 0)


@pytest.mark.parametrize("name", ["checkers", "colony"])
@pytest.mark.parametrize("seed", range(3))
def test_each_pass_marks_each_move_with_a_legal_line(name, seed):
    rng, game, moves = Random(seed), record_of(name, []).opening(), []
    while not game.outcome:
        moves.append(rng.choice(game.moves()))
        game.make(moves[-1])
    marks = list(review(record_of(name, moves), looks, [1e-9, 40]))
    assert [(mark.ply, mark.move) for mark in marks] == [*enumerate(moves, 1)][::-1] * 2
    assert [mark.final for mark in marks] == [False] * len(moves) + [True] * len(moves)
    assert marks[0].chances == 1 - game.outcome.winner
    for mark in marks:
        record_of(name, moves[: mark.ply - 1] + mark.line)
        assert mark.verdict == "ok" or mark.best != mark.move
    assert msgpack.decode(msgpack.encode(marks), type=list[Mark]) == marks


def test_colony_for_three_is_refused():
    with pytest.raises(Illegal, match="two players"):
        next(review(record_of("colony", ["a1"], 3, players=3), looks))


def random_sweep(rng, seats):
    """Picks, chords and flags, right and wrong, on a board small enough for brute force."""
    record = record_of("mines", [], seats, "a1 b1 c1 d1 d2", size="4x4", mines=4, players=seats)
    grid = record.opening().grid
    record.setup = " ".join(map(grid.name, rng.sample(grid.cells, 5)))
    record.acts += [Act("tick", at=COUNTDOWN)] * (seats > 1)
    game = record.played()
    for attempt in range(1, 150):
        cell, seat = rng.choice(grid.cells), rng.randrange(seats)
        flag = rng.random() < (0.9 if cell in game.mines else 0.2)
        act = Act("move", seat, "f" * flag + grid.name(cell), attempt * 100_000)
        try:
            game.apply(act)
        except Illegal:
            continue
        record.acts.append(act)
    return record


def layouts_that_fit(grid, visible):
    hidden = [cell for cell in grid.cells if visible[cell] == HIDDEN]
    blown = {cell for cell in grid.cells if visible[cell] == MINE}
    numbers = [(set(grid.neighbours[c]), shown) for c, shown in enumerate(visible) if shown >= 0]
    every = (blown.union(some) for some in combinations(hidden, 4 - len(blown)))
    return [mines for mines in every if all(len(near & mines) == n for near, n in numbers)]


@pytest.mark.parametrize("seats", [1, 2])
def test_picks_agree_with_brute_force(seats):
    rng, met = Random(seats), set()
    for _ in range(60):
        record = random_sweep(rng, seats)
        marks = list(review(record, looks))
        assert len(marks) == sum(act.kind == "move" for act in record.acts)
        for mark in marks:
            game = Record(record.game, record.options, record.players, record.setup).opening()
            for act in record.acts[: mark.act]:
                game.apply(act)
            grid, sweeper = game.grid, game.sweepers[mark.seat]
            if mark.move.startswith("f"):
                assert mark.pick is None
                continue
            if set(sweeper.visible) == {HIDDEN}:
                assert (mark.pick.kind, set(mark.pick.odds.values())) == ("certain", {0})
                continue
            fits = layouts_that_fit(grid, sweeper.visible)
            hidden = [cell for cell in grid.cells if sweeper.visible[cell] == HIDDEN]
            odds = {cell: sum(cell in mines for mines in fits) / len(fits) for cell in hidden}
            cells = sweeper.targets(grid.find(mark.move))
            risk = sum(not mines.isdisjoint(cells) for mines in fits) / len(fits)
            kind = "certain" if not risk else "needless" if 0 in odds.values() else "forced"
            assert (mark.pick.kind, mark.pick.odds) == (kind, odds)
            assert mark.pick.risk == pytest.approx(risk)
            if kind == "needless":
                assert mark.verdict == ("blunder" if risk == 1 else "mistake")
            if mark.best != mark.move:
                assert odds[grid.find(mark.best)] == min(odds.values()) < risk
            met.add((kind, len(cells) > 1))
    assert met == {(k, chord) for k in ("certain", "forced", "needless") for chord in (False, True)}


def test_past_the_solvers_bound_only_plain_certainties_are_marked(monkeypatch):
    monkeypatch.setattr(layouts, "MOST_STATES", 0)
    rng = Random(0)
    marks = [mark for _ in range(20) for mark in review(random_sweep(rng, 1), looks)]
    tangled = [mark for mark in marks if mark.pick and not mark.pick.odds]
    assert {mark.pick.kind for mark in tangled} == {"certain", "unknown"}
    assert {mark.verdict for mark in tangled} == {"ok"}
