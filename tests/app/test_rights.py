"""For every role and every request that needs a right: what is allowed is just what is offered."""

from collections.abc import Generator
from typing import get_args

import pytest

from linkcable.client.app.actions import Action, Menu
from linkcable.client.app.goals import JoinGoal
from linkcable.protocol import requests
from linkcable.protocol.replies import Refused
from linkcable.protocol.requests import (
    Announce,
    Appoint,
    Correct,
    OpenTournament,
    Organise,
    Release,
    Remove,
    Request,
    Start,
)
from linkcable.server.storage.players import EVENING
from tests.world import Person

FOR_ANYONE = {
    requests.Hello, requests.Prove, requests.Pong, requests.Browse, requests.Open, requests.Sit,
    requests.PlayAnyone, requests.Decline, requests.Watch, requests.WatchAll, requests.Say,
    requests.Enter, requests.Sleep, requests.GetStandings, requests.GetHistory, requests.GetRecord,
    requests.GetSummary,
    requests.GetCareer, requests.GetTournaments, requests.GetTournament, requests.ClaimName,
}  # fmt: skip
FOR_A_SEAT = [
    requests.Move(1, 9, "a1"),
    requests.Resign(1),
    requests.Claim(),
    requests.Offer("takeback"),
    requests.Answer(0, True),
]
"""These go by the state of a game, and not by a role."""
ADD_COMPUTER = "a computer, which is a client of its own"
SETTLE = requests.Settle([], approve=True)
PROBES = {
    "open": OpenTournament("checkers", {}),
    "start": Organise("start"),
    "pause": Organise("pause"),
    "resume": Organise("resume"),
    "end": Organise("end"),
    "withdraw": Organise("remove", "tom"),
    "take over": Organise("take_over"),
    "correct": Correct(1, "tom", 1),
    "announce": Announce("tom"),
    "start table": Start(),
    "computer": ADD_COMPUTER,
    "remove": Remove("tom"),
    "release": Release("tom"),
    "appoint": Appoint("tom"),
    "mute": requests.Moderate("mute", "tom"),
    "erase": requests.Moderate("erase", "tom"),
    "chat off": requests.Moderate("chat_off"),
    "rename": requests.Rename("tim", "tom"),
    "merge": requests.Merge("tom #2", "tom"),
    "rename self": requests.Rename("zed"),
    "get code": requests.GetCode(),
    "approve": SETTLE,
}
ANYWHERE = {"announce", "remove", "release", "appoint"}
ANYWHERE |= {"mute", "erase", "chat off", "rename", "merge", "approve"}
WITH_A_NAME = {"rename self", "get code"}
TEXTS = dict.fromkeys(["announce", "release", "remove", "appoint", "mute", "erase"], "tom")
TEXTS |= {"rename": "tom to tim", "merge": "tom #2 into tom", "rename_self": "zed"}
IN_A_BREAK = {"start", "pause", "end", "withdraw", "correct", "computer", "announce"}


def in_a_break(world, *, paused=False):
    """olga organises, and eve and tom have played one round of three."""
    olga = world.person("olga").perform("open_tournament", "checkers rounds=3 break=3000")
    eve, tom = (world.person(name).press("enter") for name in ("eve", "tom"))
    world.wait(1)
    olga.press("sit_out")
    olga.press("start")
    world.wait(6)
    tom.press("resign", "yes")
    world.wait(7)
    if paused:
        olga.press("pause_rounds")
        world.wait(1)
    return olga, eve


def at_a_table(world):
    """olga has opened a race, and eve and tom have sat down."""
    olga = world.person("olga").perform("new", "mines size=9x9")
    eve, _ = world.person("eve"), world.person("tom")
    return olga, eve


def host_who_runs_it(open_world):
    world = open_world(unattended=False)
    world.person("tom")
    return world.person("hal", address="")


def guest_of_a_host(open_world):
    return host_who_runs_it(open_world).world.person("eve")


def guest_of_a_server(open_world):
    world = open_world()
    world.person("tom")
    return world.person("eve")


def host_with_the_folder(open_world):
    olga, _ = in_a_break(open_world())
    return olga.world.person("hal", JoinGoal(watch=True), has_folder=True)


def appointed_host(open_world):
    eve = guest_of_a_host(open_world)
    hal = next(each for each in eve.world.users if each.name == "hal")
    hal.perform("appoint", "eve")
    return eve


def yesterdays_host(open_world):
    eve = appointed_host(open_world)
    eve.perform("watch", eve.world.person("zoe").perform("new", "checkers").screen.table.code)
    eve.world.now += EVENING
    return eve


def organiser(open_world):
    return in_a_break(open_world())[0]


def organiser_in_a_pause(open_world):
    return in_a_break(open_world(), paused=True)[0]


def yesterdays_organiser(open_world):
    return organiser(open_world).press("end", "yes")


def entrant(open_world):
    return in_a_break(open_world())[1]


def entrant_left_alone(open_world):
    olga, eve = in_a_break(open_world(), paused=True)
    olga.close()
    eve.world.wait(121)
    return eve


def stand_in(open_world):
    return entrant_left_alone(open_world).press("take_over")


def stand_in_after_the_organiser_is_back(open_world):
    eve = stand_in(open_world)
    eve.world.person("olga")
    return eve


def first_seat_in_a_tournament(open_world):
    olga, eve = in_a_break(open_world())
    olga.world.person("una").press("enter")
    olga.world.wait(1)
    olga.press("next_round")
    eve.world.wait(1)
    return next(
        each for each in eve.world.users if each.session.table and each.session.table.seats == [0]
    )


def table_owner(open_world):
    return at_a_table(open_world())[0]


def seated_guest(open_world):
    return at_a_table(open_world())[1]


def spectator(open_world):
    return table_owner(open_world).world.person("sam", JoinGoal(watch=True))


def longest_seated_once_the_owner_has_left(open_world):
    olga, eve = at_a_table(open_world())
    olga.press("lobby")
    return eve


ROLES = {
    host_who_runs_it: ANYWHERE | {"open"},
    host_with_the_folder: ANYWHERE | IN_A_BREAK,
    appointed_host: ANYWHERE | {"open"},
    yesterdays_host: set(),
    guest_of_a_host: set(),
    guest_of_a_server: {"open"},
    organiser: IN_A_BREAK,
    organiser_in_a_pause: IN_A_BREAK - {"pause"} | {"resume"},
    yesterdays_organiser: {"open"},
    entrant: set(),
    entrant_left_alone: {"take over"},
    stand_in: {"start", "resume", "end"},
    stand_in_after_the_organiser_is_back: set(),
    first_seat_in_a_tournament: set(),
    table_owner: {"open", "start table", "computer", "remove"},
    seated_guest: {"open"},
    spectator: {"open"},
    longest_seated_once_the_owner_has_left: {"open", "start table", "computer", "remove"},
}


def leave_a_claim(world):
    """There is a "tom #2", and someone claims to be uma, who has gone."""
    for name, secret in (("uma", "old"), ("uma", "new"), ("tom", "other")):
        person = Person(world, name, secret=secret)
        if secret == "new":
            person.press("thats_me")
        person.close()


def what_can_be_sent(person):
    """Go through every offered action and every menu, and catch what each would send."""
    sent, navigator = [], person.navigator
    person.session.send = sent.append
    person.bring = lambda table, levels, **_: sent.extend([ADD_COMPUTER] * len(levels))
    person.client.entry.add_computer = lambda *_: sent.append(ADD_COMPUTER)

    def follow(step):
        if isinstance(step, Generator):
            next(step, None)
        elif isinstance(step, Menu):
            for choice in step.choices:
                explore(choice)
        elif isinstance(step, Action):
            explore(step)

    def explore(action):
        if action.offered and action.run:
            follow(action.run())
        elif action.offered and action.id == "open_tournament":
            sent.append(PROBES["open"])
        elif action.offered and action.id in TEXTS and not action.subject:
            action.typed(TEXTS[action.id])

    for action in [*navigator.actions(), *navigator.top.commands()]:
        explore(action)
    return [SETTLE if isinstance(each, requests.Settle) else each for each in sent]


def is_allowed(person, probe):
    world, refusals = person.world, []
    if probe == ADD_COMPUTER:
        table = person.session.table
        person.client.bring_computers(
            1
        ) if table and not table.snapshot.in_tournament else person.enter([1])
        world.wait(1)
        return any(
            each.session.table or each.session.room.entered_as
            for each in person.computers
            if each.link
        )
    if probe is SETTLE:
        probe = requests.Settle([*world.referee._room.rights.claims()], approve=True)
    person.session.listeners.append(lambda e: isinstance(e, Refused) and refusals.append(e))
    person.session.send(probe)
    world.settle()
    return not refusals


def test_every_request_is_accounted_for():
    tried = {type(each) for each in [*PROBES.values(), *FOR_A_SEAT] if each != ADD_COMPUTER}
    assert tried | FOR_ANYONE == set(get_args(Request))
    actions = get_args(Organise.__annotations__["action"])
    assert {each.action for each in PROBES.values() if isinstance(each, Organise)} == set(actions)


@pytest.mark.parametrize("role", ROLES, ids=lambda role: role.__name__)
def test_what_the_referee_allows_is_what_is_offered(open_world, role):
    def person():
        found = role(open_world)
        leave_a_claim(found.world)
        found.world.wait(1)
        return found

    sent = what_can_be_sent(person())
    offered = {name for name, probe in PROBES.items() if probe in sent}
    allowed = {name for name, probe in PROBES.items() if is_allowed(person(), probe)}
    assert offered == allowed == ROLES[role] | WITH_A_NAME


def test_a_spectator_is_offered_and_allowed_nothing_that_needs_a_seat(world, table):
    ann, _ = table("colony")
    ann.perform("move", "d4").press("takeback")
    eve = world.person("eve", JoinGoal(watch=True))
    assert not {type(each) for each in what_can_be_sent(eve)} & {type(e) for e in FOR_A_SEAT}
    eve = world.person("eva", JoinGoal(watch=True))
    answer = requests.Answer(eve.screen.table.scene.offer.id, True)
    assert not any(is_allowed(eve, probe) for probe in [*FOR_A_SEAT, answer])


def test_an_owner_sends_someone_to_the_lobby_and_never_off_the_server(open_world):
    olga, eve = at_a_table(open_world())
    olga.press("who", "eve, playing", "remove", "yes")
    assert (eve.screen.name, eve.notice) == ("lobby", "olga has removed you from the table.")
    assert "been removed" in eve.perform("sit", olga.screen.table.code).notice


def test_an_abandoned_tournament_lets_its_computers_go_and_can_be_ended(world):
    olga = world.person("olga").perform("open_tournament", "checkers")
    olga.press("computer", "level-1")
    [computer] = olga.computers
    assert computer.session.room.entered_as
    olga.close()
    world.wait(121)
    assert not computer.link
    eve = world.person("eve").press("enter", "take_over", "end", "yes")
    world.wait(1)
    assert eve.navigator.find("open_tournament")
