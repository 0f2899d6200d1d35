"""A slow link: its owner's move shows at once, and its lag is not charged, up to a quota."""

import pytest

from linkcable.client.app.boards.checkers import CELL_OF
from linkcable.client.app.boards.mines import FLAG, PRESSED
from linkcable.client.app.goals import JoinGoal

MOVES = 20


def charged(world, table, clock, delay):
    """The seconds that each of two is charged for so many instant moves."""
    ann, bob = table(f"colony size=9 clock={clock}")
    bob.delay = delay
    for _ in range(MOVES):
        for person in (ann, bob):
            while not person.screen.is_own_turn and not ann.screen.table.record:
                world.wait(0.01)
            if moves := person.screen.table.view.moves():
                person.perform("move", moves[len(moves) * world.rng.randrange(9) // 9])
                world.wait(2 * delay if person is bob else 0)
    left = ann.screen.table.view.clock.left
    return [(60 * float(clock.split("+")[0]) * 1000 - each) / 1000 for each in left], bob


def test_measured_lag_is_not_charged(world, table):
    (_, slow), bob = charged(world, table, "5+0", 0.15)
    assert slow < 0.3
    shown = bob.screen.table.at(world.now)
    assert shown == pytest.approx(
        world.referee.tables.of[bob.link.connection].match.at(world.now), abs=200
    )


@pytest.mark.parametrize(("clock", "gain"), [("5+0", 1), ("1+0", 0.39)])
def test_a_link_that_is_slower_on_purpose_gains_no_more_than_the_quota(world, table, clock, gain):
    (_, slow), _ = charged(world, table, clock, 1)
    assert slow == pytest.approx(2 * MOVES - (3 + MOVES - 1) * gain, abs=0.3)


@pytest.mark.parametrize(("thinks", "is_in_time"), [(5.9, True), (6.1, False)])
def test_a_flag_falls_only_once_a_move_made_in_time_would_have_come(
    world, table, thinks, is_in_time
):
    ann, bob = table("checkers clock=0.1")
    bob.delay = 0.15
    ann.perform("move", "11-15")
    world.wait(0.15 + thinks)
    bob.perform("move", "22-18")
    world.wait(0.3)
    assert (ann.screen.table.moves == 2) == is_in_time == (not ann.screen.table.record)


def test_a_terminal_shows_its_own_move_at_once_and_puts_a_refused_one_back(world, table):
    ann, bob = table()
    ann.delay = 1
    ann.perform("tap", str(CELL_OF[11])).perform("tap", str(CELL_OF[15])).terminal()
    assert 15 in ann.screen.board.squares(world.now)[0] and bob.screen.table.moves == 0
    bob.press("resign", "yes")
    world.wait(3)
    ann.terminal()
    assert 15 not in ann.screen.board.squares(world.now)[0]


def test_a_terminal_shows_its_seed_its_flag_and_its_pressed_cell_at_once(world, table):
    ann, _ = table("colony")
    cy = world.person("cy").perform("new", "mines players=1")
    world.wait(1)
    ann.delay = cy.delay = 1
    ann.perform("tap", "5").terminal()
    cy.perform("hold", "0").perform("tap", "1").terminal()
    assert ann.screen.board.hexes(world.now)[5][1:3] == (0, 1)
    assert cy.screen.board.field(0, world.now)[:2] == [FLAG, PRESSED]


def test_in_a_big_race_everyone_learns_the_others_progress_from_summaries(world, table):
    racers = table("mines players=10", " ".join(f"r{n}" for n in range(10)))
    eve = world.person("eve", JoinGoal(watch=True))
    world.wait(4)
    game = world.referee.tables.of[racers[0].link.connection].match.game
    for count, racer in enumerate(racers):
        covered = [
            n for n, e in enumerate(game.sweepers[count].visible) if e == -1 and n not in game.mines
        ]
        racer.perform("tap", str(covered[count]))
    world.wait(1.5)
    for each in (*racers, eve):
        assert [e.lane for e in each.screen.table.view.sweepers] == [e.lane for e in game.sweepers]


def test_stepping_back_in_a_long_game_is_done_in_slices(world, table):
    ann, bob = table()
    for person, move in zip([ann, bob] * 2, ["11-15", "22-18", "15x22", "25x18"], strict=True):
        person.perform("move", move)
    ann.navigator.context.replay_pace = 2
    ann.navigator.perform("earlier")
    assert not ann.screen.past
    world.settle()
    assert ann.screen.past.table.moves == 3


def test_a_host_is_advised_if_nobody_comes_and_can_show_another_address(world):
    ann = world.person("ann", address="").perform("new", "checkers")
    ann.client.addresses.append(ann.client.addresses[0]._replace(host="10.8.0.2"))
    world.wait(45)
    assert "Nobody yet?" in ann.terminal()
    assert "http://10.8.0.2:9700" in ann.type("@").terminal()


def test_a_racer_is_told_to_go_only_with_the_opening_which_is_then_drawn_at_once(world, table):
    ann, bob = table("mines players=2 size=9x9")
    bob.delay = 0.5
    world.wait(3.2)
    assert "Go!" not in bob.html() and "Go!" in ann.html()
    usual = bob.page.frame_gap
    world.wait(0.5)
    assert bob.page.frame_gap < usual / 10
    assert "Go!" in bob.html() and bob.page.frame_gap == usual
