"""Long work goes in short steps, so that no client can hold other tables up."""

from linkcable.engine.mines.game import Minesweeper
from linkcable.protocol.replies import Event, History, Refused, Snapshot
from linkcable.protocol.requests import (
    Answer,
    GetHistory,
    GetStandings,
    Move,
    Offer,
    Open,
    Resign,
    Sit,
    Watch,
)
from linkcable.server.storage import archive
from tests.referees import RACE, Link, hidden_cells, new_secret, next_reply, pair, play, serving


def abandoned_race(club):
    ann, bob = club.table("mines", **RACE)
    club.wait(3)
    flag = "f" + hidden_cells(ann, mined=True)[0]
    for _ in range(1201):
        ann.move(flag)
    ann.leave()
    bob.leave()
    return ann


def steps_of(club, guest, request):
    """Hands a request over, and yields after each step until it is answered."""
    club.referee.handle(guest, request, club.now)
    while guest.busy:
        yield
        club.referee.work(club.now)


def test_a_wrong_secret_replays_nothing(club, monkeypatch):
    code = abandoned_race(club).seen.code
    monkeypatch.delattr(Minesweeper, "_move")
    eve = club.guest("eve")
    codes = [eve.ask(Sit(code, new_secret(), returning))[0].code for returning in (True, False)]
    assert codes == ["no_seat", "full"]


def test_a_long_game_is_loaded_in_steps_and_only_once_for_two_who_ask_together(club):
    before, eve, ann = abandoned_race(club), club.guest("eve"), club.guest("ann")
    club.referee.handle(eve, Watch(code := before.seen.code), club.now)
    assert len([*steps_of(club, ann, Sit(code, before.secret, returning=True))]) > 12
    club.wait(0)
    assert ann.table is eve.table
    assert len(ann.seen.view.sweepers[0].flags) == 1


def test_a_game_still_loads_if_whoever_asked_first_leaves_meanwhile(club):
    before, eve = abandoned_race(club), club.guest("eve")
    club.referee.handle(eve, Watch(before.seen.code), club.now)
    eve.leave()
    assert before.back().seen.stage == "playing"


def test_a_long_takeback_gives_way_to_a_move_made_meanwhile(club):
    ann, bob = players = club.table("checkers", fen="B:WK32:BK1", play_on=True)
    play(players, "1-5 32-28 5-1 28-32 " * 60)
    ann.do(Offer("takeback"))
    steps = steps_of(club, bob, Answer(bob.seen.question.id, True))
    next(steps)
    ann.move("1-6")
    assert [*steps] and isinstance(bob.heard[-1], Refused)
    assert len(bob.seen.facts) == 241


def test_a_search_goes_through_the_archive_in_steps(club, monkeypatch):
    monkeypatch.setattr(archive, "GAMES_A_STEP", 2)
    for names in ["cy di"] + ["ann bob"] * 8:
        club.table("checkers", names)[0].do(Resign(1))
    eve = club.guest("eve")
    assert len([*steps_of(club, eve, GetHistory("cy"))]) == 4
    assert [game.id for game in eve.heard[-1].games] == [1]


async def test_a_burst_of_requests_lets_other_tables_moves_through_and_keeps_its_order(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("linkcable.server.net.service.TIME_SLICE", 1e-6)
    async with serving(tmp_path) as service, pair(service.dial) as (ann, _bob):
        handled, handle = [], service.referee.handle
        eve = await Link.open(service.dial, "eve")
        service.referee.handle = lambda *call: (handled.append(type(call[1])), handle(*call))
        await eve.send(*[GetStandings()] * 48, GetHistory(), Open("colony", {}, new_secret()))
        await ann.ask(Move(1, 1, "11-15"), Event)
        await next_reply(eve, History)
        await next_reply(eve, Snapshot)
        assert handled.index(Move) < 24
        await eve.close()
