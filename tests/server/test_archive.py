import pytest

from linkcable.protocol.replies import Standing
from linkcable.protocol.requests import GetHistory, GetRecord, GetStandings, Offer, Open, Resign
from linkcable.server.storage.archive import PAGE
from tests.referees import RACE, hidden_cells, sweep

SOLO = {"size": "9x9", "players": 1, "no_guess": True}


def ask(club, request):
    [answer] = club.guest("lou").do(request)
    return answer


def finish(club, names="ann bob", **settings):
    _, loser = club.table("checkers", names, **settings)
    loser.do(Resign(1))
    return loser.seen.record


def test_standings_count_wins_draws_and_losses_but_not_games_at_one_keyboard(club):
    finish(club)
    for each in club.table("checkers", "bob cy"):
        each.do(Offer("draw"))
    alone = club.guest("di")
    alone.do(Open("checkers", {}, alone.secret, seats="all"))
    alone.do(Resign(1))
    assert ask(club, GetStandings()).results == [
        Standing("ann", "Checkers", 1, 0, 0),
        Standing("cy", "Checkers", 0, 1, 0),
        Standing("bob", "Checkers", 0, 1, 1),
    ]


def test_the_eight_best_times_are_kept_for_each_kind_of_board(club):
    for dawdle in range(1000, 0, -100):
        [ann] = club.table("mines", "ann", **SOLO)
        mine = hidden_cells(ann, mined=True)[0]
        ann.move(f"f{mine}")
        club.wait(dawdle)
        sweep(ann)
    ann, bob = club.table("mines", **RACE)
    club.wait(3)
    sweep(bob)
    ann.do(Resign(1))
    race, *solo = ask(club, GetStandings()).times
    assert (race.board, race.name) == ("Minesweeper 9x9/10 race", "bob")
    assert [each.milliseconds // 100_000 for each in solo] == [1, 2, 3, 4, 5, 6, 7, 8]


@pytest.mark.parametrize("help_", ["pause resume", "hint", "leave", "restart"])
def test_a_game_that_was_paused_hinted_or_continued_sets_no_best_time(club, help_):
    [ann] = club.table("mines", "ann", **SOLO)
    ann.move(f"f{hidden_cells(ann, mined=True)[0]}")
    club.wait(1)
    if help_ in ("leave", "restart"):
        (ann.leave if help_ == "leave" else club.restart)()
        ann = ann.back()
    else:
        for move in help_.split():
            ann.move(move)
    sweep(ann)
    assert ann.seen.record.outcome.winner == 0
    assert ask(club, GetStandings()).times == []


def test_a_race_won_by_the_first_move_after_a_restart_sets_no_best_time(club):
    ann, _ = club.table("mines", **RACE)
    club.wait(4)
    for mine in hidden_cells(ann, mined=True):
        ann.move(f"f{mine}")
    club.restart()
    ann = ann.back()
    ann.move("finish")
    club.wait(60)
    assert (ann.seen.record.outcome.winner, ann.seen.record.outcome.times) == (0, ())


def test_history_comes_newest_first_in_pages_and_can_be_searched(club):
    first = finish(club, "Zoë bob")
    for _ in range(PAGE):
        finish(club)
    page = ask(club, GetHistory())
    assert (page.games[0].id, len(page.games), page.more) == (PAGE + 1, PAGE, True)
    rest = ask(club, GetHistory(before=page.games[-1].id))
    assert rest == ask(club, GetHistory("ZOË"))
    assert ([game.result for game in rest.games], rest.more) == ([first.result], False)
    assert ask(club, GetRecord(rest.games[0].id)).record == first


def test_the_network_sees_no_private_local_or_unfinished_game(open_club):
    hosted, local = open_club(), open_club(station="local", public=False)
    finish(hosted, private=True)
    finish(local, "cy di")
    hosted.table("mines", **RACE)
    assert ask(hosted, GetHistory()).games == []
    assert "cy" not in [each.name for each in ask(hosted, GetStandings()).results]
    for game in (1, 2, 3):
        assert "no such finished game" in hosted.guest("eve").refusal(GetRecord(game))
    assert [game.id for game in ask(local, GetHistory()).games] == [2, 1]
