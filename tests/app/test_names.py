"""Names that last: claims, codes, renaming and merging."""

import pytest

from linkcable.client.app.goals import JoinGoal, NewGame
from linkcable.protocol.requests import ClaimName
from linkcable.server.storage.players import Players
from tests.app.evenings import Evening, standings


def play(world, winner, loser):
    winner.perform("new", "colony size=3")
    loser.perform("sit", winner.screen.table.code)
    winner.perform("move", winner.screen.table.view.moves()[0])
    loser.perform("move", loser.screen.table.view.moves()[0])
    loser.press("resign", "yes")
    for each in (winner, loser):
        each.perform("lobby")
    world.wait(1)


@pytest.fixture
def host(world):
    return world.person("hal", JoinGoal(watch=True), has_folder=True)


def test_an_approved_claim_gives_back_the_name_and_merges_what_was_played_meanwhile(world):
    ann, bob = world.person("ann"), world.person("bob")
    play(world, ann, bob)
    ann.close()
    again = world.person("ann", secret="a new browser").press("thats_me")
    play(world, again, bob)
    assert set(standings(bob)) == {"ann", "ann #2", "bob"}
    world.kill()
    world.start()
    world.wait(2)
    host = world.person("hal", has_folder=True)
    assert "ann #2 claims to be ann" in host.terminal()
    host.type("+")
    assert again.session.name == "ann"
    cy, di = world.person("cy"), world.person("di")
    play(world, cy, di)
    play(world, cy, di)
    found = standings(bob)
    assert (found["ann"], found["bob"]) == (found["cy"], found["di"]) and len(found) == 4
    assert "#2" not in bob.press("past").html()
    again.close()
    assert world.person("ann", secret="a new browser").session.name == "ann"


def test_a_claimant_has_no_private_game_until_a_host_approves(world, host):
    ann, bob = world.person("ann", NewGame("checkers", {}, private=True)), world.person("bob")
    bob.perform("sit", code := ann.screen.table.code)
    ann.close()
    again = world.person("ann", secret="new").press("thats_me")
    assert not again.client.my_seats() and code not in again.html()
    host.press("approve")
    assert (again.screen.table.code, again.screen.table.in_play) == (code, True)


def test_a_refused_claim_changes_nothing_and_an_owner_who_is_here_cannot_be_claimed(world, host):
    ann = world.person("ann")
    other = world.person("ann", secret="other")
    assert not other.action("thats_me")
    other.session.send(ClaimName())
    world.settle()
    assert "ann is here" in other.notice
    ann.sleep_or_wake(True)
    other.press("thats_me")
    ann.sleep_or_wake(False)
    assert not host.action("approve")
    ann.sleep_or_wake(True)
    host.press("refuse")
    assert (other.session.name, host.navigator.banner()) == ("ann #2", None)


def test_one_key_gives_a_whole_room_its_seats_and_entries_but_not_a_contested_name(world):
    evening = Evening(world, names := ["ann", "bob", "cy", "di"]).start()
    black, white = evening.players()
    black.perform("move", "11-15")
    for each in evening.values():
        each.close()
    back = {name: world.person(name, secret=f"new {name}").press("thats_me") for name in names}
    [contested, _] = evening.pairs()[1]
    world.person(contested, secret="a joker").press("thats_me")
    evening.host.type("+")
    world.wait(1)
    assert back[white.name].screen.table.moves == 1
    assert [name for name, each in back.items() if not each.navigator.is_playing] == [contested]
    assert set(evening.points()) == {*names, f"{contested} #2", f"{contested} #3"}


@pytest.mark.parametrize("seed", range(4))
def test_someone_who_was_paired_twice_keeps_the_game_that_they_played(open_world, seed):
    world = open_world(seed=seed)
    evening = Evening(world, ["ann", "bob", "cy"], "checkers rounds=2")
    evening["ann"].close()
    again = world.person("ann", secret="new")
    evening.start()
    table = again.screen.table
    met_herself = "ann" in table.names
    people = [again, evening["bob"], evening["cy"]]
    for _ in range(2):
        for each in people:
            if each.screen.table.may_move(world.now) and each.screen.table.moves < 2:
                each.perform("move", each.screen.table.view.moves()[0])
    evening.host.perform("merge", "ann #2 into ann")
    world.wait(1)
    assert (again.screen.table.code, again.screen.table.in_play) == (table.code, not met_herself)
    statuses = {each.name: each.status for each in evening.tournament.entrants}
    assert statuses == {"ann": "in", "bob": "in", "cy": "in", "ann (entry 2)": "removed"}


def test_a_code_moves_a_player_once_with_no_host(world):
    ann, bob = world.person("ann").perform("new", "checkers"), world.person("bob")
    code = ann.perform("device").screen.code
    phone = world.person("ann", secret="phone").perform("use_code", f" {code.lower()} ")
    assert (phone.session.name, phone.navigator.is_playing, ann.session.ended) == (
        "ann",
        True,
        True,
    )
    assert bob.screen.table.names == phone.screen.table.names
    assert "wrong or too old" in world.person("ann", secret="late").perform("use_code", code).notice


def test_a_host_who_moves_to_a_phone_goes_on_hosting(world):
    host = world.person("hal", address="").perform("new", "checkers")
    world.person("bob")
    phone = world.person("hal", secret="phone")
    phone.perform("use_code", host.perform("device").screen.code)
    assert phone.navigator.is_playing and not (host.session.ended or host.navigator.is_playing)


def test_a_code_lapses_and_cannot_be_guessed_at_speed(world):
    ann, thief = world.person("ann"), world.person("ann", secret="thief")
    code = ann.perform("device").screen.code
    for guess in range(5):
        thief.perform("use_code", f"AAAAAAA{guess + 2}")
    assert "Too many wrong guesses" in thief.perform("use_code", code).notice
    world.wait(601)
    assert "wrong or too old" in thief.perform("use_code", code).notice


@pytest.mark.parametrize("is_connected", [True, False])
def test_releasing_a_name_gives_it_to_its_numbered_namesake(world, is_connected):
    world.person("ann").close()
    again = world.person("ann", secret="new")
    if not is_connected:
        again.close()
    Players(world.referee.journal.db).release("ann")
    world.wait(1)
    assert (again if is_connected else world.person("ann", secret="new")).session.name == "ann"


def test_a_new_name_shows_in_a_running_game_the_chat_and_all_results(world, host):
    ann, bob = world.person("ann"), world.person("bob")
    play(world, ann, bob)
    ann.perform("new", "checkers").perform("say", "hello")
    bob.perform("sit", ann.screen.table.code)
    assert "is taken" in ann.perform("rename_self", "BOB").notice
    ann.perform("rename_self", "Annie").perform("move", "11-15")
    assert "Annie" in bob.terminal() and "ann" not in bob.terminal()
    assert set(standings(bob)) == {"Annie", "bob"}
    world.kill()
    world.start()
    world.wait(2)
    assert (bob.screen.table.names, bob.screen.table.moves) == (["Annie", "bob"], 1)
    assert "Annie wins" in host.press("past").html()


def test_someone_whom_a_host_has_renamed_cannot_change_back_that_evening(world, host):
    rude = world.person("rude")
    host.perform("rename", "rude to Guest")
    assert (rude.session.name, rude.navigator.find("rename_self")) == ("Guest", None)


def test_approval_starts_the_clock_for_a_first_move_again(world):
    evening = Evening(world, ["ann", "bob"]).start()
    black, _ = evening.players()
    black.close()
    again = world.person(black.name, secret="new").press("thats_me")
    world.wait(25)
    evening.host.press("approve")
    world.wait(25)
    assert again.screen.table.in_play


def test_a_game_between_two_who_are_merged_stops_counting_and_they_are_listed_once(world, host):
    ann, dave = world.person("ann"), world.person("dave")
    play(world, ann, dave)
    host.perform("merge", "dave into ann")
    dave.sleep_or_wake(True)
    world.wait(1)
    assert standings(host) == {}
    assert [each.doing for each in host.screen.people() if each.name == "ann"] == ["free"]


def test_whoever_had_a_released_name_is_told_when_it_is_taken(world, host):
    ann = world.person("ann")
    host.perform("release", "ann")
    assert world.person("ann", secret="new").session.name == "ann"
    assert "freed your name" in str(ann.session.trouble)


def test_someone_who_has_seen_their_namesake_finish_a_game_is_not_asked_when_she_goes(world):
    ann, other = world.person("ann"), world.person("ann", secret="other")
    play(world, ann, other)
    newcomer = world.person("ann", secret="third")
    ann.close()
    world.wait(1)
    assert other.navigator.banner() is None
    assert newcomer.action("thats_me")
