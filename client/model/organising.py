"""What an entrant or the organiser can do about a tournament."""

import re
from functools import partial

from linkcable.client.model import tournament
from linkcable.client.model.actions import Action, Menu, Send, Study, ask_level, confirm
from linkcable.client.model.crosstable import by_entrant, is_races, points
from linkcable.client.visit import Visit
from linkcable.engine.errors import Unreadable, quoted
from linkcable.protocol.replies import Tournament
from linkcable.protocol.requests import Correct, Organise

ENDING = "The standings become final. Games that are still on will earn no points in it."


def entrant_actions(visit: Visit, shown: Tournament) -> list[Action]:
    me, on, last = tournament.own_row(visit.session), shown.stage != "over", visit.entry.last_table
    state = None if me is None else shown.entrants[me].status
    actions = [
        Action(
            "enter", "play", partial(visit.entry.enter, True), on and state in (None, "sitting out")
        ),
        Action("sit_out", "sit out", partial(visit.entry.enter, False), on and state == "in"),
    ]
    if last and last.record and last.record.can_review:
        study = partial(Study, last.record, last.viewer, review=True)
        actions.append(Action("last_game", "review your game", study))
    return actions


def organiser_actions(visit: Visit, shown: Tournament, send: Send) -> list[Action]:
    stage, on, running = shown.stage, shown.stage != "over", shown.stage in ("break", "round")
    enough = sum(e.status == "in" for e in shown.entrants) >= max(2, visit.entry.brought)
    start, end = partial(send, Organise("start")), partial(send, Organise("end"))
    pause, resume = partial(send, Organise("pause")), partial(send, Organise("resume"))
    actions = [
        Action("start", "start", start, stage == "entry", enough),
        Action("next_round", "start now", start, stage == "break", stage != "round"),
        Action("pause_rounds", "pause", pause, running and not shown.paused),
        Action("resume_rounds", "resume", resume, on and shown.paused),
        Action("computer", "add a computer", partial(ask_level, visit.entry.add_computer), on),
        Action("withdraw", "remove", partial(_ask_whom, shown, send), on),
        Action("correct", "result", partial(_ask_round, shown, send), bool(shown.rounds)),
        Action("end", "end", partial(confirm, Action("", "end the tournament", end), ENDING), on),
    ]
    return [each._replace(offered=each.offered and visit.is_organiser) for each in actions]


def read_half_points(text: str) -> int:
    if not re.fullmatch(r"\d{1,3}([.,][05])?|1/2|½", text := text.strip()):
        raise Unreadable(f"Cannot read {quoted(text)} as points. They look like 1 or 0.5.")
    return 1 if text in ("1/2", "½") else round(2 * float(text.replace(",", ".")))


def _ask_whom(shown: Tournament, send: Send) -> Menu:
    choices = []
    for name in sorted(each.name for each in shown.entrants if each.status != "removed"):
        remove = Action("", f"remove {name}", partial(send, Organise("remove", name)))
        choices.append(Action(f"remove-{name}", name, partial(confirm, remove)))
    return Menu("Whom to remove", choices)


def _ask_round(shown: Tournament, send: Send) -> Menu:
    ask = partial(_ask_whose, shown, send)
    numbers = range(len(shown.rounds), 0, -1)
    choices = [Action(f"round-{n}", f"round {n}", partial(ask, n)) for n in numbers]
    return Menu("Correct a result", choices) if len(choices) > 1 else ask(1)


def _ask_whose(shown: Tournament, send: Send, number: int) -> Menu:
    choices = []
    for entrant, pairing in by_entrant(shown.rounds[number - 1]).items():
        if pairing.half_points:
            name, earned = shown.entrants[entrant].name, pairing.earned(entrant)
            ask = partial(_ask_result, shown, send, number, name)
            choices.append(Action(f"result-{name}", f"{name}, {points(earned)}", ask))
    text = "" if choices else "No game of this round has finished."
    return Menu(f"Whose result in round {number} is wrong", choices, text)


def _ask_result(shown: Tournament, send: Send, number: int, name: str) -> Menu | Action:
    def correct(half_points: int) -> object:
        return send(Correct(number, name, half_points))

    if is_races(shown):
        asks = f"{name}'s points in round {number}"
        return Action("", "result", lambda text: correct(read_half_points(text)), asks=asks)
    results = {"won": 2, "drew": 1, "lost": 0}
    choices = [Action(verb, f"{name} {verb}", partial(correct, n)) for verb, n in results.items()]
    return Menu(
        f"Round {number}",
        choices,
        "The opponent gets the rest. Only the tournament's points change.",
    )
