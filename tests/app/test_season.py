"""Standings over any period, players' records and past tournaments."""

import csv

import pytest

from linkcable.client.app.forms import read_game
from linkcable.client.app.standings import read_days
from linkcable.engine.errors import Illegal
from linkcable.engine.steps import finished
from linkcable.export import results_csv, standings_csv
from linkcable.hosting import FolderHosting, database
from linkcable.server.storage.archive import Archive
from linkcable.server.storage.players import Players
from linkcable.server.storage.relabelling import relabel
from linkcable.server.storage.standings import standings
from tests.app.evenings import Evening

WEEK = 7 * 24 * 3600


def beat(world, game, winner, loser):
    winner.perform("new", game)
    loser.perform("sit", winner.screen.table.code)
    for each in (winner, loser):
        each.perform("move", each.screen.table.view.moves()[0])
    loser.press("resign", "yes")
    for each in (winner, loser):
        each.perform("lobby")


@pytest.fixture
def ann(world):
    """She won twice on 2027-01-02. A week later, bob won at each of two games, and she at one."""
    ann, bob = world.person("ann"), world.person("bob")
    for _ in range(2):
        beat(world, "checkers", ann, bob)
    world.now += WEEK
    beat(world, "checkers", bob, ann)
    beat(world, "colony", bob, ann)
    beat(world, "colony", ann, bob)
    return ann


def table(person):
    return [row.cells[:2] + row.cells[5:6] for row in person.screen.rows if row.subject]


@pytest.mark.parametrize(
    ("period", "expected"),
    [
        ("all", [("1.", "ann", "3"), ("2.", "bob", "2")]),
        ("tonight", [("1.", "bob", "2"), ("2.", "ann", "1")]),
        ("2027-01-03", [("1.", "bob", "2"), ("2.", "ann", "1")]),
        ("2026-09-01 to 2027-01-02", [("1.", "ann", "2"), ("2.", "bob", "0")]),
        ("2027-01-03 to 2027-01-08", []),
        ("2027-02-01", []),
    ],
)
def test_the_standings_of_all_games_over_a_period(ann, period, expected):
    ann.press("standings").perform("game", "all").perform("period", period)
    ann.world.wait(3)
    assert table(ann) == expected


def test_the_exported_standings_have_each_games_figures(ann):
    text = standings_csv(ann.world.referee.journal.db, read_days("2027-01-09", "2027-01-09"))
    first, second = csv.DictReader(text.splitlines())
    assert [*first.values()][:3] == ["1", "bob", "2"]
    assert (second["checkers lost"], second["colony won"], second["mines rating"]) == ("1", "1", "")


@pytest.mark.parametrize("days", [("2027-13-01", ""), ("", "soon"), ("2027-02-01", "2027-01-01")])
def test_a_wrong_date_is_named(days):
    with pytest.raises(Illegal, match=max(days)):
        read_days(*days)


def test_a_name_in_the_standings_opens_ratings_opponents_and_games(ann):
    beat(ann.world, "colony", ann.world.person("anna"), ann.world.person("cy"))
    ann.press("standings").perform("career:0%20ann")
    (_, checkers), _ = ann.screen.curves()
    assert checkers[0] == 1500 < checkers[1] < checkers[2] > checkers[3]
    assert ann.screen.rows[-1].cells == ("", "bob", "3", "0", "2", "3")
    assert "<polyline" in ann.html() and f"best {checkers[2]}" in ann.terminal()
    assert len(ann.press("games").screen.games) == 5


def test_every_past_tournament_opens_with_its_podium_and_games(world):
    evening = Evening(world, ["ann", "a;=1+1;"], "checkers rounds=1").start()
    evening["ann"].press("resign", "yes")
    world.wait(7)
    second = read_game("colony rounds=1", tournament=True)
    second.seats = "none"
    evening.host.navigator.take(evening.host.client.open(second))
    evening.start()["a;=1+1;"].press("resign", "yes")
    world.wait(7)
    ann = evening["ann"].perform("tournaments")
    assert [row.cells[1] for row in ann.screen.rows] == ["ann", "a;=1+1;"]
    assert "1st" in ann.perform("open:2").terminal() and "place1" in ann.html()
    [game] = ann.press("games").screen.games
    assert game.game == "Checkers"
    text = results_csv(world.referee.journal.db, 2)
    assert text.splitlines()[1].startswith("1,a;'=1+1;,1,")
    with pytest.raises(Illegal, match="only 2 can"):
        results_csv(world.referee.journal.db, 3)


def test_a_guests_own_standings_count_games_elsewhere_once_and_keep_their_names(ann, tmp_path):
    record = Archive(ann.world.referee.journal.db, public=True).record(1)
    for _ in range(2):
        FolderHosting(tmp_path).keep(record, "another host", "ABCDEF-1")
    with database(tmp_path) as db:
        Players(db).rename(Players(db).find("bob"), "Robert")
        list(relabel(db))
        rows = finished(standings(db, public=False)).results
        assert [(e.won, e.lost, e.rating) for e in rows] == [(1, 0, None), (0, 1, None)]
        assert not finished(standings(db, public=True)).results
        assert Archive(db, public=False).record(1).players == ["ann", "bob"]
