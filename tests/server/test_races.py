"""What a race lets each person know, and that nobody waits for anybody."""

from contextlib import closing

import pytest

from linkcable.engine.mines.game import Minesweeper
from linkcable.engine.mines.grid import HIDDEN
from linkcable.protocol.requests import (
    Browse,
    Claim,
    GetHistory,
    GetRecord,
    GetStandings,
    Offer,
    Open,
    Resign,
    Sit,
    Watch,
)
from tests.referees import RACE, Club, hidden_cells, sweep

WALL = "a1 a4 b4 c4 d4 e4 f4"
"""The opening, a1, uncovers all that is left of a wall of mines, and nothing right of it."""


def race(folder, monkeypatch, far_mines, rival_opens, **options):
    """The bytes that a racer, a rival, a spectator and someone in the lobby each receive."""

    def deal(*_):
        yield
        return f"{WALL} {far_mines}"

    monkeypatch.setattr(Minesweeper, "deal", deal)
    with closing(Club(folder)) as club:
        club.referee.journal.id = "the same in each run"
        ann, bob, eve, lou = (club.guest(name) for name in ("ann", "bob", "eve", "lou"))
        ann.secret, bob.secret = "a" * 16, "b" * 16
        lou.do(Browse())
        ann.do(Open("mines", {"size": "6x9", "mines": 8, "players": 2, **options}, ann.secret))
        eve.do(Watch(code := ann.seen.code))
        bob.do(Sit(code, bob.secret))
        club.wait(1)
        ann.ask(ann.moving("a9"))
        club.wait(2)
        ann.move("c5")
        bob.move(rival_opens)
        for move in ("fa9", "a9", "ff9", "fa7", "finish", "a1", "z9", "hint", "b4", "f7"):
            ann.ask(ann.moving(move))  # flags, refusals, a mine, and a move while frozen
        again = ann.back()
        again.do(Browse())
        again.do(Watch(code))
        everyone = {"racer": [ann, again], "rival": [bob], "spectator": [eve, eve.back()]}
        for guest in (again, bob, eve, lou):
            for request in (GetHistory(), GetRecord(1), GetStandings(), Offer("draw"), Claim()):
                guest.ask(request)
        again.do(Sit(code, ann.secret, returning=True))
        assert again.seen.stage == "playing"
        everyone["lobby"] = [lou]
        heard = {who: [each.received for each in links] for who, links in everyone.items()}
        bob.do(Resign(1))
        return heard, again.seen.record.setup


@pytest.mark.parametrize("open_boards", [False, True])
def test_nobody_can_tell_apart_layouts_that_differ_only_in_unopened_cells(
    tmp_path, monkeypatch, open_boards
):
    one, layout = race(tmp_path / "1", monkeypatch, "a9 f9", "d5", open_boards=open_boards)
    other, other_layout = race(tmp_path / "2", monkeypatch, "c8 f7", "d5", open_boards=open_boards)
    assert one == other
    assert layout != other_layout


@pytest.mark.parametrize(("far_mines", "rival_opens"), [("a9 f9", "e5"), ("a9 f6", "e5")])
def test_a_rivals_cells_reach_no_racer_directly_or_as_a_spectator(
    tmp_path, monkeypatch, far_mines, rival_opens
):
    one, _ = race(tmp_path / "1", monkeypatch, "a9 f9", "a5")
    other, _ = race(tmp_path / "2", monkeypatch, far_mines, rival_opens)
    assert one.pop("rival") != other.pop("rival")
    assert one == other


def test_spectators_see_a_cell_once_all_have_opened_it_and_everything_at_the_end(club):
    ann, bob = club.table("mines", size="16x16", players=2)
    eve = club.watcher(ann)
    club.wait(3)
    name = hidden_cells(ann, mined=False)[0]
    cell = eve.seen.view.grid.find(name)
    ann.move(name)
    assert eve.seen.view.common.visible[cell] == HIDDEN
    bob.move(name)
    assert eve.seen.view.common.visible[cell] != HIDDEN
    bob.do(Resign(1))
    assert len(eve.seen.view.solution.mines) == 40


def test_a_racer_who_leaves_holds_nobody_up(club):
    ann, bob = club.table("mines", **RACE)
    bob.leave()
    club.wait(3)
    sweep(ann)
    club.wait(60)
    assert ann.seen.record.outcome.winner == 0


def test_a_racer_who_is_out_can_end_a_race_that_the_others_have_left(club):
    ann, bob = club.table("mines", **RACE, sudden_death=True)
    club.wait(3)
    ann.move(hidden_cells(ann, mined=True)[0])
    bob.leave()
    club.wait(120)
    ann.do(Claim())
    assert ann.seen.record


@pytest.mark.parametrize("frozen", [False, True])
def test_after_a_restart_a_countdown_or_a_freeze_does_not_wait_for_a_missing_racer(club, frozen):
    ann, _ = club.table("mines", **RACE)
    if frozen:
        club.wait(3)
        ann.move(hidden_cells(ann, mined=True)[0])
    club.restart()
    ann = ann.back()
    club.wait(4)
    assert ann.seen.scene.paused
    club.wait(11.5)
    assert ann.seen.may_move(club.now)
    ann.move(hidden_cells(ann, mined=False)[0])


def test_a_dense_deal_goes_in_steps_between_other_tables_moves(club):
    cy, _ = club.table("checkers", clock="0.05+0")
    ann, bob = club.guest("ann"), club.guest("bob")
    ann.do(Open("mines", {"size": "26x50", "mines": 340, "players": 2}, ann.secret))
    bob.do(Sit(ann.seen.code, bob.secret))
    cy.move("11-15")
    club.referee.work(club.now + 3)
    assert (cy.seen.stage, ann.seen.stage) == ("over", "waiting")
    club.wait(0)
    assert ann.seen.stage == "playing"


def test_a_table_goes_back_to_waiting_if_a_racer_leaves_during_the_deal(club):
    ann, bob = club.guest("ann"), club.guest("bob")
    ann.do(Open("mines", {"size": "16x30", "mines": 130, "players": 2}, ann.secret))
    bob.do(Sit(ann.seen.code, bob.secret))
    bob.leave()
    club.wait(1)
    assert (ann.seen.stage, ann.seen.names) == ("waiting", ["ann"])
    club.guest("cy").do(Sit(ann.seen.code, "c" * 16))
    club.wait(1)
    assert (ann.seen.stage, ann.seen.names) == ("playing", ["ann", "cy"])
