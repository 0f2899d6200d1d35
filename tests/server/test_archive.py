import pytest

from linkcable.protocol.replies import Standing, Standings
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
        Standing("ann", "Checkers", 1, 0, 0, 1, 1),
        Standing("cy", "Checkers", 0, 1, 0, 0.5, 0.5),
        Standing("bob", "Checkers", 0, 1, 1, 0.5, 0.5),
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
    *solo, race = ask(club, GetStandings()).times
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


def test_a_private_tables_results_and_times_are_the_owners_alone(open_club):
    hosted, local = open_club(), open_club(station="local", public=False)
    finish(hosted, private=True)
    sweep(*hosted.table("mines", "cy", private=True, **SOLO))
    assert ask(hosted, GetStandings()) == Standings([], [])
    own = ask(local, GetStandings())
    assert ({e.name for e in own.results}, len(own.times)) == ({"ann", "bob", "cy"}, 1)


def test_computers_set_no_best_times_and_guests_push_none_off_the_owners_list(open_club):
    hosted, local = open_club(), open_club(station="local", public=False)
    [ann] = local.table("mines", "ann", **SOLO)
    ann.move(f"f{hidden_cells(ann, mined=True)[0]}")
    local.wait(900)
    sweep(ann)
    for name in ["bot", *"abcdefgh"]:
        guest = hosted.guest(name, computer=name == "bot")
        guest.do(Open("mines", SOLO, guest.secret))
        hosted.wait(0)
        guest.move(f"f{hidden_cells(guest, mined=True)[0]}")
        hosted.wait(0.001 if name == "bot" else 100)
        sweep(guest)
    own, *others = ask(local, GetStandings()).times
    assert (own.name, own.category) == ("ann", ann.seen.kind.category(ann.seen.options))
    assert sorted(each.name for each in others) == [*"abcdefgh"]


def test_a_set_position_does_not_count_and_a_lost_one_cannot_be_opened(club):
    finish(club, fen="B:W32:B1")
    assert ask(club, GetStandings()).results == []
    ann = club.guest("ann")
    assert "nothing to play" in ann.refusal(Open("checkers", {"fen": "W:W:B1"}, ann.secret))


def test_racers_who_are_out_on_equal_cells_share_first_place(club):
    ann, bob, cy = club.table("mines", "ann bob cy", **RACE | {"players": 3}, sudden_death=True)
    club.wait(3)
    cy.do(Resign(1))
    for racer in (ann, bob):
        racer.move(hidden_cells(racer, mined=True)[0])
    outcome = ann.seen.record.outcome
    assert (outcome.winner, outcome.drawn, outcome.places) == (None, True, (1, 1, 3))
    assert [(e.name, e.won, e.drawn, e.lost) for e in ask(club, GetStandings()).results] == [
        ("ann", 0, 1, 0),
        ("bob", 0, 1, 0),
        ("cy", 0, 0, 1),
    ]
    assert ann.seen.view.sweepers[0].flags_left == 10
