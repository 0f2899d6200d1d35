"""Once the links are quiet, all screens, records, standings and exports agree."""

import csv
from collections import defaultdict

import pytest
from msgspec import json
from msgspec.structs import replace

from linkcable.client.app.crosstable import crosstable
from linkcable.client.session.machine import State
from linkcable.engine.catalog import GAMES
from linkcable.engine.places import places
from linkcable.engine.record import Record
from linkcable.engine.steps import finished
from linkcable.export import results_csv
from linkcable.server.storage.journal import StoredSeat
from linkcable.server.storage.players import Players
from linkcable.server.storage.ratings import Skill, rate
from linkcable.server.storage.standings import standings
from linkcable.server.tournament.store import TournamentStore


def check_screens(world, people, tournament):
    for person in people:
        session = person.session
        if session.state is not State.ONLINE:
            continue
        assert session.name == person.link.connection.name
        if tournament:
            assert replace(session.room.tournament, wait=0) == replace(tournament, wait=0)
        truth = world.referee.tables.of.get(person.link.connection)
        assert (truth and truth.code) == (session.table and session.table.code)
        if truth and truth.match:
            _check_table(session.table, truth)
        elif not truth:
            listed = {code for code, e in world.referee.tables.in_use.items() if not e.private}
            assert set(session.room.lobby) == listed


def _check_table(table, truth):
    view = table.kind.view(table.options, len(table.names), table.viewer)
    for fact, at in truth.match.game.recap(table.viewer):
        view.hear(fact, at)
    assert (table.stage, table.names) == (truth.stage, truth.match.record.players)
    assert str(table.view) == str(view) or table.viewer is None


def check_results(world, finishing_order, corrected):
    """Works the standings out afresh from the records, and from the games that were `corrected`."""
    db = world.referee.journal.db
    tournaments = list(TournamentStore(db, "").played())
    earned = {e.game: e.half_points for _, each in tournaments for r in each.rounds for e in r}
    totals, skills = defaultdict(lambda: [0, 0, 0]), {}
    for game in finishing_order:
        [(text, seats, private, taken_back)] = db.read(
            "SELECT record, seats, private, taken_back FROM games WHERE id = ?", game
        )
        record, seats = json.decode(text, type=Record), json.decode(seats, type=list[StoredSeat])
        kind, ranks = GAMES[record.game], [record.outcome.place(n) for n in range(len(seats))]
        if game in corrected:
            ranks = places([-e for e in earned[game]]) if any(earned[game]) else [2] * len(seats)
        elif game in earned and kind.has_turns:
            assert earned[game] == [record.outcome.half_points(n) for n in range(len(seats))]
        if private or kind.is_set_position(record.options):
            continue
        keys = [
            (_name(db, seat, name), kind.title)
            for seat, name in zip(seats, record.players, strict=True)
        ]
        if len(keys) > len({*keys}) == 1:
            continue
        for key, place in zip(keys, ranks, strict=True):
            totals[key][2 if place > 1 else int(ranks.count(1) > 1)] += 1
        moved = {act.seat for act in record.acts if act.kind == "move"}
        moved -= finishing_order[game]
        rated = [seat for seat in sorted(moved) if seats[seat].player]
        if len({*keys}) < len(keys):  # someone has turned out to have met themselves
            continue
        if len(rated) > 1 and not taken_back and (len(moved) == len(seats) or not kind.has_turns):
            after = finished(rate([(ranks[n], skills.get(keys[n], Skill())) for n in rated]))
            skills |= {keys[seat]: skill for seat, skill in zip(rated, after, strict=True)}
    rows = {(e.name, e.game): e for e in finished(standings(db, public=True)).results}
    assert {key: [e.won, e.drawn, e.lost] for key, e in rows.items()} == totals
    ratings = {key: each.rating for key, each in rows.items() if each.rating}
    assert ratings == pytest.approx({key: each.rating for key, each in skills.items()})


def _name(db, seat, name):
    players = Players(db)
    return players.name_of(players.current(seat.player)) or name


def check_export(world, tournament):
    if tournament and tournament.rounds:
        rows = list(csv.reader(results_csv(world.referee.journal.db).splitlines()))
        assert rows == crosstable(tournament)
