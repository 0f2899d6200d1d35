"""When the referee lets a built-in computer player go."""

import pytest

from linkcable.protocol.requests import Browse, Open, Resign, Sit, Start
from linkcable.server.limits import Limits


@pytest.fixture
def trio_of_players(club):
    """Hal has brought the computer."""
    hal, cleo = (club.guest(name, secret=name) for name in ("hal", "cleo"))
    computer = club.guest("CPU 1", secret="hal", computer=True, level=1)
    hal.do(Open("colony", {"players": 3}, hal.secret))
    for guest in (cleo, computer):
        guest.do(Sit(hal.seen.code, guest.secret))
    club.wait(0)
    return hal, cleo, computer


def test_it_stays_for_another_player_and_for_a_while_when_they_are_away(club, trio_of_players):
    hal, cleo, computer = trio_of_players
    hal.do(Resign(1))
    hal.leave()
    club.wait(1000)
    cleo.leave()
    club.wait(Limits().claim - 1)
    assert not computer.goodbye
    club.wait(2)
    assert computer.goodbye.cause == "closing" and not club.referee.tables.in_use


def test_it_leaves_with_its_only_opponent_whoever_watches_and_is_asked_for_again(
    club, trio_of_players
):
    hal, cleo, computer = trio_of_players
    cleo.do(Resign(1))
    cleo.leave()
    eve = club.watcher(hal)
    [held] = hal.do(Browse())[-1].mine
    assert computer.goodbye and eve.seen.scene.paused and held.computers == [1]


def test_one_that_is_still_there_is_not_asked_for(trio_of_players):
    [held] = trio_of_players[0].do(Browse())[-1].mine
    assert held.computers == []


def test_it_never_has_charge_of_a_table(club):
    hal, cleo = (club.guest(name, secret=name) for name in ("hal", "cleo"))
    computer = club.guest("CPU 1", secret="hal", computer=True, level=1)
    hal.do(Open("mines", {"players": 4}, hal.secret))
    for guest in (computer, cleo):
        guest.do(Sit(hal.seen.code, guest.secret))
    hal.do(Browse())
    assert cleo.seen.scene.owner == "cleo"
    cleo.do(Start())
    club.wait(1)
    assert cleo.seen.stage == "playing"


def test_only_someone_with_the_right_can_bring_a_computer(club):
    hal, eve = (club.guest(name, secret=name) for name in ("hal", "eve"))
    hal.do(Open("colony", {"players": 4}, hal.secret))
    eve.do(Sit(hal.seen.code, eve.secret))
    hals, eves = (club.guest("CPU 1", secret=e, computer=True, level=1) for e in ("hal", "eve"))
    assert "opened the table can add" in eves.refusal(Sit(hal.seen.code, eves.secret))
    hals.do(Sit(hal.seen.code, hals.secret))
    assert hal.seen.names == ["hal", "eve", "CPU 1"]
