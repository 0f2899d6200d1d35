"""What an entrant, or whoever runs a tournament, can do about it."""

import re
from functools import partial

from linkcable.client.app.actions import (
    Action,
    Menu,
    Step,
    ask_level,
    confirm,
)
from linkcable.client.app.client import AnyClient
from linkcable.client.app.crosstable import by_entrant, is_races, points
from linkcable.client.app.screen import Context
from linkcable.client.app.screens.replay import ReplayScreen
from linkcable.client.app.tournament import field_size, own_row, playing
from linkcable.engine.errors import Unreadable, quoted
from linkcable.engine.game import LEVELS
from linkcable.engine.text import folded
from linkcable.protocol.replies import Tournament
from linkcable.protocol.requests import Correct, Organise, Remove

ENDING = "The standings become final. Games that are still on will earn no points in it."
USUAL_LEVEL = 3


def entrant_actions(context: Context, client: AnyClient, tournament: Tournament) -> list[Action]:
    me, is_on = own_row(client.room), tournament.stage != "over"
    status = None if me is None else tournament.entrants[me].status
    table, last = client.session.table, client.entry.last_table
    has_left_game = (
        me in playing(tournament) and status != "removed" and not (table and table.seats)
    )
    actions = [
        Action(
            "return",
            "back to your game",
            client.entry.enter,
            key="b",
            offered=has_left_game,
            primary=True,
        ),
        Action(
            "enter",
            "play" if status is None else "come back in",
            partial(client.entry.enter, True),
            key="o",
            offered=is_on and status in (None, "sitting out"),
            word="in",
            usage="enter the tournament, or come back in",
            primary=True,
        ),
        Action(
            "sit_out",
            "sit out",
            partial(client.entry.enter, False),
            key="o",
            offered=is_on and status in ("in", "away"),
            word="out",
            usage="sit out the next rounds",
        ),
    ]
    if last and last.record and last.record.can_review:
        review = partial(ReplayScreen.of, context, client, last.record, last.viewer, review=True)
        actions.append(Action("last_game", "review your game", review, key="v", word="review"))
    return actions


def organiser_actions(client: AnyClient, tournament: Tournament) -> list[Action]:
    stage, paused, request = tournament.stage, tournament.paused, client.session.request
    is_on, has_begun = stage != "over", stage in ("break", "round")
    may_run = client.may("run_rounds")
    entered = field_size(tournament)
    start, end = partial(request, Organise("start")), partial(request, Organise("end"))
    add_computer = client.entry.add_computer
    actions = [
        Action(
            "take_over",
            "take over",
            partial(request, Organise("take_over")),
            key="t",
            offered=client.may("take_over"),
            word="takeover",
            usage="run the tournament while its organiser is away",
            primary=True,
        ),
        Action(
            "start",
            "start",
            start,
            key="s",
            offered=may_run and stage == "entry" and entered > 1,
            usage="start the tournament",
            refusal="A tournament needs two players." if may_run and stage == "entry" else "",
            ready=not may_run or entered >= max(2, client.entry.brought),
            primary=True,
        ),
        Action(
            "next_round",
            "start now",
            start,
            key="s",
            offered=may_run and stage == "break" and entered > 1,
            word="next",
            usage="start the next round now",
            ready=not may_run or stage in ("break", "over"),
            primary=True,
        ),
        Action(
            "pause_rounds",
            "pause",
            partial(request, Organise("pause")),
            key="p",
            offered=client.may("pause_rounds") and has_begun and not paused,
            word="pause",
            usage="wait before the next round",
        ),
        Action(
            "resume_rounds",
            "go on without them" if tournament.awaited else "resume",
            partial(request, Organise("resume")),
            key="g" if tournament.awaited else "p",
            offered=may_run and is_on and (paused or bool(tournament.awaited)),
            word="resume",
            usage="go on after a pause, or without those who are not back since a restart",
            primary=True,
        ),
        Action(
            "computer",
            "add a computer",
            partial(ask_level, add_computer),
            key="a",
            offered=client.may("enter_computer") and is_on,
            typed=lambda text: add_computer(read_level(text)),
            usage="[LEVEL]: enter a computer player",
        ),
        Action(
            "withdraw",
            "remove",
            partial(_ask_whom, client, tournament),
            key="x",
            offered=client.may("withdraw") and is_on,
            typed=partial(_remove, client, tournament),
            word="remove",
            usage="NAME: take someone out of the tournament",
        ),
        Action(
            "correct",
            "result",
            partial(_ask_round, client, tournament),
            key="r",
            offered=client.may("correct") and bool(tournament.rounds),
            typed=lambda text: request(_read_correction(text)),
            word="result",
            usage="ROUND NAME POINTS: correct a result",
        ),
        Action(
            "end",
            "end",
            partial(confirm, "end the tournament", end, ENDING),
            key="e",
            offered=may_run and is_on,
            typed=lambda _: end(),
            usage="end the tournament now",
        ),
    ]
    return [each._replace(group="organise", subject=str(tournament.id)) for each in actions]


def ways_on_from_a_hold(client: AnyClient) -> list[Action]:
    """For someone whose own game waits since an interruption, and who can do something about it."""
    running = organiser_actions(client, client.tournament) if client.tournament else []
    ways = (each for each in running if each.id in ("take_over", "resume_rounds"))
    return [
        each._replace(key="o", group="main", label=each.label.removesuffix(" without them"))
        for each in ways
    ]


def read_level(text: str) -> int:
    if text not in ("", *map(str, LEVELS)):
        raise Unreadable(f"Levels run from {LEVELS[0]} to {LEVELS[-1]}.")
    return int(text or USUAL_LEVEL)


def _read_half_points(text: str) -> int:
    if not re.fullmatch(r"\d{1,3}([.,][05])?|1/2|½", text := text.strip()):
        raise Unreadable(f"Cannot read {quoted(text)} as points. They look like 1 or 0.5.")
    return 1 if text in ("1/2", "½") else round(2 * float(text.replace(",", ".")))


def _read_correction(text: str) -> Correct:
    if not (found := re.fullmatch(r"(\d{1,3}) (.+) (\S+)", text)):
        raise Unreadable("Give the round, the name and the points, as in: 2 ann 0.5")
    return Correct(int(found[1]), found[2], _read_half_points(found[3]))


def _remove(client: AnyClient, tournament: Tournament, name: str) -> Step:
    """A host's command goes on to remove someone from the server, once they are no entrant."""
    entered = (folded(each.name) for each in tournament.entrants if each.status != "removed")
    from_server = client.may("remove_from_server") and folded(name) not in entered
    return client.session.request(Remove(name) if from_server else Organise("remove", name))


def _ask_whom(client: AnyClient, tournament: Tournament) -> Menu:
    choices = []
    for name in sorted(each.name for each in tournament.entrants if each.status != "removed"):
        remove = partial(client.session.request, Organise("remove", name))
        choices.append(
            Action("entrant", name, partial(confirm, f"remove {name}", remove), subject=name)
        )
    return Menu("Whom to remove", choices)


def _ask_round(client: AnyClient, tournament: Tournament) -> Menu:
    ask = partial(_ask_whose, client, tournament)
    numbers = range(len(tournament.rounds), 0, -1)
    choices = [Action("round", f"round {n}", partial(ask, n), subject=str(n)) for n in numbers]
    return Menu("Correct a result", choices) if len(choices) > 1 else ask(1)


def _ask_whose(client: AnyClient, tournament: Tournament, number: int) -> Menu:
    choices = []
    for entrant, pairing in by_entrant(tournament.rounds[number - 1]).items():
        if pairing.half_points and len(pairing.seats) > 1:
            name, earned = tournament.entrants[entrant].name, pairing.earned(entrant)
            ask = partial(_ask_result, client, tournament, number, name)
            choices.append(
                Action("whose", f"{name}, {points(earned)}", ask, subject=f"{number} {name}")
            )
    text = "" if choices else "No game of this round has finished."
    return Menu(f"Whose result in round {number} is wrong", choices, text)


def _ask_result(client: AnyClient, tournament: Tournament, number: int, name: str) -> Step:
    def correct(half_points: int) -> Step:
        return client.session.request(Correct(number, name, half_points))

    subject = f"{number} {name}"
    if is_races(tournament):
        return Action(
            "points",
            "result",
            subject=subject,
            typed=lambda text: correct(_read_half_points(text)),
            asks=f"{name}'s points in round {number}",
        )
    choices = [
        Action(verb, f"{name} {verb}", partial(correct, half_points), key=key, subject=subject)
        for verb, key, half_points in (("won", "w", 2), ("drew", "d", 1), ("lost", "o", 0))
    ]
    return Menu(
        f"Round {number}",
        choices,
        "The opponent gets the rest. The standings and ratings follow.",
    )
