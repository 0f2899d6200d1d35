"""The wall in a terminal, and a race as its racers and spectators see it."""

from random import Random

import pytest
from msgspec.structs import replace

from linkcable.client.app.boards.catalog import model_for
from linkcable.client.app.boards.race import MOST_SAMPLES, REPLAY, label_heights
from linkcable.client.app.screens.wall import PAGE, page_of
from linkcable.client.session.replica import Replica
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.layout import draw_table
from linkcable.engine.game import Act
from linkcable.engine.mines.game import COUNTDOWN, Minesweeper
from linkcable.engine.mines.grid import HIDDEN, MINE
from linkcable.engine.record import Record


class Race:
    """A real game, and the board of one who is at its table."""

    def __init__(self, racers, viewer=None, size="16x16"):
        options = Minesweeper.validate_options({"players": racers, "size": size})
        with pytest.raises(StopIteration) as dealt:
            deal = Minesweeper.deal(options, Random(1))
            while True:
                next(deal)
        names = [f"r{seat}." for seat in range(racers)]
        self.record = Record("mines", options, names, dealt.value.value, [])
        self.game, self.viewer, self.at = self.record.opening(), viewer, COUNTDOWN
        seats = [] if viewer is None else [viewer]
        snapshot = replace(Replica.before(self.record).snapshot, table="ABCD", seats=seats)
        self.table = Replica(replace(snapshot, facts=self.game.recap(viewer)), 0)
        self.board = model_for(self.table)
        self.act("tick")

    def act(self, kind, seat=0, text=""):
        self.record.acts.append(act := Act(kind, seat, text, self.at))
        self.table.scene.at = self.at
        for fact, audience in self.game.apply(act):
            if audience is None or self.viewer in audience:
                self.table.hear(fact, self.at)
                self.board.heard(0)
        if self.game.outcome:
            self.table.end(replace(self.record, outcome=self.game.outcome))

    def pick(self, seat, mine=False):
        visible, numbers = self.game.sweepers[seat].visible, self.game.numbers
        cells = (n for n, e in enumerate(visible) if e == HIDDEN and (numbers[n] == MINE) == mine)
        self.at += 600
        self.act("move", seat, self.game.grid.name(next(cells)))

    def screen(self, width=80, height=24, now=0):
        draw_table(canvas := Canvas.blank(width, height, now, False), self.board)
        return "\n".join("".join(char for char, _ in row) for row in canvas.frame.rows)


def test_the_chart_tells_of_overtakes_and_freezes_and_stays_small():
    race = Race(20)
    assert race.board.pages == ["common", "chart"]
    race.board.page_number = 1
    race.pick(7)
    race.pick(2, mine=True)
    race.pick(7)
    assert "r2. is frozen" in race.screen()
    assert ("r7. overtakes r0. for the lead", "accent") in race.board.chart.news
    colour = race.board.chart.curves(race.at)[0].colour
    while race.table.view.lanes()[0].seat != 9:
        race.pick(9)
    assert race.board.chart.curves(race.at)[1].colour == colour
    for seat in [*range(10, 20)] * 20:
        race.pick(seat)
    curves = race.board.chart.curves(race.at)
    assert len(curves[0].points) <= MOST_SAMPLES + 1
    assert [e.lane.seat for e in curves if any(point.frozen for point in e.points)] == [2]
    heights = label_heights(curves, 8)
    assert all(0 <= heights[n + 1] <= heights[n] - 8 for n in range(5))


def test_a_spectator_sees_what_a_solo_player_has_opened():
    solo = Race(1)
    solo.pick(0)
    assert solo.board.view.sweepers[0].visible == solo.game.sweepers[0].visible
    assert solo.game.sweepers[0].lane.opened


def test_the_replay_ends_on_the_leaders_own_boards():
    race = Race(64)
    for seat in (5, 5, 5, 5, 5, 5, 63, 63, 63, 0, 1):
        race.pick(seat)
    while 40 in race.game.playing:
        race.pick(40)
    race.at = race.game.deadline
    race.act("tick")
    assert race.board.page == "replay"
    race.board.tick(0)
    start = race.board.leaders
    assert start.table.names == ["r40.", "r5.", "r63."]
    assert not any(lane.opened for lane in start.view.lanes())
    race.board.tick(REPLAY + 1)
    shown = [each.visible for each in race.board.leaders.view.sweepers]
    assert shown == [race.game.sweepers[seat].visible for seat in (40, 5, 63)]


@pytest.mark.parametrize(("size", "screen"), [("16x16", (80, 24)), ("16x30", (100, 30))])
@pytest.mark.parametrize(("viewer", "near"), [(1, (3, 4, 5)), (30, (29, 30, 31)), (63, (61, 62))])
def test_a_racer_among_64_sees_the_leaders_and_their_neighbours(size, screen, viewer, near):
    race = Race(64, viewer, size)
    text = race.screen(*screen)
    assert all(f"1. r{seat}." in text for seat in (0, 1, 2, viewer, *near))
    for seat in range(1, 64):
        race.act("retire", seat, "resigned")
    assert all(f"  r{seat}.  " in race.screen(*screen) for seat in (0, viewer))


@pytest.mark.parametrize("count", [0, 1, 6, 7, 32, 100])
def test_pages_turn_until_everything_has_been_shown(count):
    pages = [page_of(range(count), 6, PAGE * turn)[0] for turn in range(20)]
    assert {each for page in pages for each in page} == set(range(count))
    assert all(min(count, 1) <= len(page) <= 6 for page in pages)


def test_the_wall_follows_a_tournament_to_its_podium(host, terminal):
    ann, address = host("checkers --tournament --watch --rounds 2 --break 600 --clock 5+0")
    wall = terminal(f"watch {address} --wall --name screen", size=(120, 40))
    rivals = [terminal(f"join {address} --name {name} --plain") for name in "wxyz"]
    wall.expect("4 entered")
    ann.expect("4 entered")
    ann.press("s")
    wall.until(lambda: wall.text.count(" 5:00 ") == 2 and "2 games still on" in wall.text)
    for each in rivals:
        each.type("resign\n")
    wall.expect(r"(?s)Round 2 of 2 starts in.*1\. +\w+ +1 .* WINS")
    ann.expect("start now")
    ann.press("s")
    wall.until(lambda: "2 games still on" in wall.text and " WINS" not in wall.text)
    wall.resize(80, 24)
    wall.until(lambda: wall.text.count(" 5:00 ") == 2)
    ann.press("e")
    ann.expect("End the tournament")
    ann.press("y")
    wall.expect(r"(?s)share the tournament.*1 point")
    assert " 5:00 " not in wall.text
    wall.press("q")
    assert wall.exit_status() == 0


def test_the_plain_client_has_no_wall(terminal):
    refused = terminal("watch 127.0.0.1:1 --wall --plain")
    refused.expect("The wall needs a terminal")
    assert refused.exit_status()
