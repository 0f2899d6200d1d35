"""Boards and canvases, with no terminal."""

import re
from itertools import product
from unicodedata import east_asian_width

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.utils import get_cwidth

from linkcable.client.app.boards.catalog import model_for
from linkcable.client.session.replica import Replica
from linkcable.client.tui import layout
from linkcable.client.tui.boards.catalog import board_for
from linkcable.client.tui.boards.hexagons import SHAPES, centre, hexagons
from linkcable.client.tui.canvas import Canvas, fit, width_of, wrap
from linkcable.client.tui.theme import Theme
from linkcable.engine.record import Record
from tests.random_games import random_records


def colony_board(size):
    return board_for(model_for(Replica.before(Record("colony", {"size": size}, ["A", "B"]))))


@pytest.mark.parametrize("size", range(2, 10))
def test_arrows_reach_every_hex_and_hold_a_straight_line(size):
    board = colony_board(size)
    reached, frontier = set(), [board.model.focus]
    while frontier:
        reached.add(start := frontier.pop())
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            board.model.focus, board._sideways = start, (-1, 0)
            places = [centre(size, start)]
            for _ in range(2 * size):
                board.step(dx, dy)
                places.append(centre(size, board.model.focus))
                frontier += {board.model.focus} - reached - set(frontier)
            columns, depths = zip(*places, strict=True)
            assert len(set(columns)) == 1 if dy else max(depths) - min(depths) <= 1
    assert len(reached) == size * size


@pytest.mark.parametrize("scale", range(len(SHAPES)))
def test_a_click_anywhere_inside_a_hexagon_picks_it(scale):
    shapes = hexagons(4, scale, True)
    for cell, inside in enumerate(shapes.insides):
        for x, y, width in inside:
            assert set(shapes.outline[y][x - 1 : x + width + 1 : width + 1]) == {"/", "\\"}
            assert {shapes.cell_at[each, y] for each in range(x, x + width)} == {cell}


def test_a_chain_reaction_plays_wave_by_wave_and_can_be_skipped():
    board = colony_board(3).model
    for move in ["a1", "c3", "b1", "c3", "b1", "c3", "b1", "c1", "a1"]:
        board.table.hear(move, 0)
    board.heard(now=0)
    shown, now = [], 0
    while board.animation.running(now):
        wave, now = board.animation.at(now)
        shown.append(wave)
    assert shown == board.view.waves() and len(shown) == 2
    board.animation.add([(shown[0], 1)], 0)
    board.animation.skip()
    assert not board.animation.running(0)


@pytest.mark.parametrize("record", list(random_records(7, 18)), ids=lambda record: record.game)
def test_any_game_draws_at_any_size_in_narrow_glyphs_or_in_ascii(record):
    record.players = [f"P{n}" for n in range(len(record.players))]
    unveiled = record.unveiled()
    board = model_for(Replica.before(unveiled))
    for fact, at in unveiled.facts():
        board.table.hear(fact, at)
        board.heard(0)
    for (width, height), ascii in product([(80, 24), (131, 40), (200, 50)], (False, True)):
        canvas = Canvas.blank(width, height, 0, ascii)
        drawn = layout.draw_table(canvas, board)
        text = "".join(char for row in canvas.frame.rows for char, _ in row)
        if not drawn:
            needed = re.search(r"needs (\d+)x(\d+)", text)
            assert int(needed[1]) > width or int(needed[2]) > height
        assert len(text) == width * height
        assert not any(east_asian_width(char) in "WF" for char in text)
        assert "?" not in Theme("mono", ascii, ColorDepth.DEPTH_1_BIT).glyphs(text)


awkward_text = st.text(
    st.sampled_from("a \u674e\u0301\x1b\n\u200d\ufe0f\U0001f600\u202e"), max_size=9
)


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 9), awkward_text), max_size=5))
def test_no_text_escapes_or_shifts_a_row(writes):
    canvas = Canvas.blank(10, 1, 0, False)
    for x, text in writes:
        canvas.part(1, 0, 8).put(x, 0, text)
        assert width_of(fit(text, x + 1)) <= x + 1
        assert all(width_of(line) <= x + 2 for line in wrap(text, x + 2))
    line = "".join(char for char, _ in canvas.frame.rows[0])
    assert line.isprintable() and sum(map(get_cwidth, line)) == 10
