"""What can be typed to the plain client."""

import re
from functools import partial
from inspect import isawaitable
from pathlib import Path

from linkcable.client.goals import NewGame, Rounds
from linkcable.client.model import organising, people, wording
from linkcable.client.model.actions import Action
from linkcable.client.model.forms import TOURNAMENT_FIELDS
from linkcable.client.model.game_actions import change_game, find_hint, game_actions
from linkcable.client.model.standings import standings
from linkcable.client.plain.narrator import Narrator
from linkcable.client.plain.tournament import table as tournament_table
from linkcable.client.saving import save
from linkcable.client.session.session import Session
from linkcable.client.visit import Visit
from linkcable.engine.catalog import DEFAULT_GAME, GAMES, find_game
from linkcable.engine.errors import Illegal, Unreadable
from linkcable.engine.game import LEVELS
from linkcable.engine.options import typed
from linkcable.protocol import replies, requests

ANYWHERE = {
    "help": "this list, and the rules",
    "say": "TEXT: chat",
    "remove": "NAME: send a nuisance away",
    "release": "NAME: as the host, free a name for whoever next asks for it",
    "lobby": "list the tables",
    "sit": "TABLE: take a seat",
    "watch": "TABLE: watch a game",
    "new": "GAME [OPTION=VALUE ...]: open a table",
    "standings": "results and best times",
    "who": "list who is here",
    "anyone": "[GAME]: play whoever is waiting, or wait for the next to ask",
    "challenge": "NAME GAME [OPTION=VALUE ...]: open a table for someone",
    "accept": "agree to an offer or a challenge",
    "decline": "turn one down",
    "announce": "TEXT: as the host or organiser, speak to every screen",
    "tournament": "[GAME [OPTION=VALUE ...]]: show the tournament's table, or open a new one",
    "quit": "leave; an unfinished game is kept",
}
AT_A_TABLE = {
    "start": "start without waiting for more players",
    "computer": "[LEVEL]: add a computer player",
    "board": "show the board",
    "moves": "list the moves so far",
    "hint": "suggest a move, in a local game",
    "resign": "give up",
    "draw": "offer a draw",
    "takeback": "ask to undo your last move",
    "rematch": "play again",
    "change": "GAME [OPTION=VALUE ...]: ask to play another game next",
    "claim": "win against a player who did not come back",
    "save": "write the finished game to a file",
}
IN_A_TOURNAMENT = {
    "start": ("start", "as the organiser: start it"),
    "next": ("next_round", "start the next round now"),
    "pause": ("pause_rounds", "wait before the next round"),
    "resume": ("resume_rounds", "go on after a pause"),
    "remove": ("withdraw", "NAME: take someone out of it"),
    "result": ("correct", "ROUND NAME POINTS: correct a result"),
    "end": ("end", "end it now"),
    "out": ("sit_out", "as a player: sit out the next rounds"),
    "in": ("enter", "enter, or come back in"),
}
"""Each command's action, and its help."""
EFFECTS: dict[type[requests.Request], tuple[type[replies.Reply], ...]] = {
    requests.Say: (replies.Said,),
    requests.Release: (replies.Said,),
    requests.Announce: (replies.Said,),
    requests.Organise: (replies.Tournament,),
    requests.Start: (replies.Snapshot,),
    requests.Resign: (replies.Event,),
    requests.Claim: (replies.Event,),
    requests.Offer: (replies.Changed, replies.Event, replies.Snapshot),
    requests.Answer: (replies.Changed, replies.Event, replies.Snapshot),
}
"""A command waits to see its effect, so that the next line finds the table as it then is."""


def split(visit: Visit, line: str) -> tuple[str | None, str]:
    """A line's command and its argument. A line with no command is a move."""
    word, _, rest = " ".join(line.split()).partition(" ")
    word = "help" if word == "?" else word
    known = word.lower() in ANYWHERE | AT_A_TABLE | _tournament_help(visit)
    return (word.lower(), rest) if known else (None, line.strip())


async def obey(visit: Visit, narrator: Narrator, command: str | None, rest: str) -> None:
    session, table = visit.session, visit.session.table
    match command:
        case "help":
            if table:
                narrator.say(table.kind.rules, f"Moves look like {table.kind.example}.")
            known = ANYWHERE | (AT_A_TABLE if table else {}) | _tournament_help(visit)
            narrator.say(*(f"{word:10} {meaning}" for word, meaning in known.items()))
        case "lobby":
            await visit.browse()
        case "sit" | "watch":
            await (visit.sit if command == "sit" else visit.watch)(rest)
        case "new":
            await visit.open(_new_game(rest))
        case "anyone":
            await visit.play_anyone(rest)
        case "challenge":
            await visit.open(_challenge(rest))
        case "change" if table:
            await _finish(change_game(partial(_send, session), _new_game(rest)))
        case "remove" if _tournament_help(visit) and _is_entered(visit, rest):
            await session.ask(requests.Organise("remove", rest), replies.Tournament)
        case "remove":
            session.send(requests.Remove(rest))
        case "result":
            await session.ask(_correction(rest), replies.Tournament)
        case "end":
            await session.ask(requests.Organise("end"), replies.Tournament)
        case "tournament" if rest:
            await visit.open(_new_game(rest, tournament=True))
        case "tournament":
            if not session.tournament:
                raise Illegal("There is no tournament here.")
            narrator.say(*tournament_table(session.tournament))
        case "standings":
            rows = await standings(session, flat=True)
            narrator.say(*(", ".join(filter(None, row)) for row in rows))
        case "computer" if table or visit.tournament:
            if rest not in ("", *map(str, LEVELS)):
                raise Unreadable(f"Levels run from {LEVELS[0]} to {LEVELS[-1]}.")
            (visit.add_computer if table else visit.entry.add_computer)(int(rest or 3))
        case "board" if table:
            narrator.board(table)
        case "moves" if table:
            narrator.say(*map(table.words, table.lines))
        case "who":
            if table:
                narrator.people(table)
            else:
                narrator.say(*(": ".join(row) for row in people.rows(visit)))
            narrator.fingerprint()
        case "hint" if table:
            narrator.say(wording.hint(await find_hint(visit, table)))
        case "save" if table:
            if not table.record:
                raise Illegal("A game can be saved once it is over.")
            narrator.say(f"Saved as {save(table.record, Path())}.")
        case _ if action := _action(visit, command):
            await _finish(action.run(rest) if action.asks else action.run())
        case _:
            raise Illegal("You are in the lobby. Type sit TABLE, watch TABLE, new GAME or help.")


def is_ready(visit: Visit, command: str | None) -> bool:
    """Whether a piped line can be obeyed now."""
    session, action = visit.session, _action(visit, command)
    if session.pending or session.trouble:
        return False
    in_play = session.table and session.table.in_play
    if visit.tournament and command in (None, "resign") and not in_play:
        return False
    watching = session.table and not session.table.seats
    return not action or bool(watching) or action.ready


def _action(visit: Visit, command: str | None) -> Action | None:
    session, table, send = visit.session, visit.session.table, partial(_send, visit.session)
    actions = [*(game_actions(visit, table, send) if table else ()), *people.actions(visit, send)]
    id = command or "move"
    if id in ("accept", "decline") and (session.challenge or not table):
        id = "take_up" if id == "accept" else "turn_down"
    elif (shown := session.tournament) and id in _tournament_help(visit):
        id, actions = IN_A_TOURNAMENT[id][0], organising.entrant_actions(visit, shown)
        actions += organising.organiser_actions(visit, shown, send)
    return next((each for each in actions if each.id == id), None)


def _tournament_help(visit: Visit) -> dict[str, str]:
    """Not at an ordinary table, where "start" and "pause" mean something else."""
    table = visit.session.table
    if not visit.session.tournament or (table and not table.snapshot.event):
        return {}
    return {command: help for command, (_, help) in IN_A_TOURNAMENT.items()}


def _new_game(text: str, *, tournament: bool = False) -> NewGame:
    game, *settings = text.split() or [""]
    if not all("=" in setting for setting in settings):
        raise Unreadable("Give options as in: new mines size=9x9 sudden-death=yes")
    pairs = (setting.lstrip("-").split("=", 1) for setting in settings)
    texts = {name.replace("-", "_").lower(): value for name, value in pairs}
    rounds = None
    if tournament:
        total, pause = (
            e.checked(e.read(texts.pop(e.name, str(e.default)))) for e in TOURNAMENT_FIELDS[:2]
        )
        rounds = Rounds(int(total), int(pause))
    return NewGame(game, typed(find_game(game).declared, texts), tournament=rounds)


def _challenge(text: str) -> NewGame:
    """A name may have spaces, so it is all that comes before the game."""
    words = text.split()
    start = next((n for n, word in enumerate(words) if n and word.lower() in GAMES), len(words))
    game = _new_game(" ".join(words[start:]) or DEFAULT_GAME)
    return game.against(" ".join(words[:start]))


def _is_entered(visit: Visit, name: str) -> bool:
    entrants = visit.tournament.entrants if visit.tournament else []
    return name.casefold() in (e.name.casefold() for e in entrants if e.status != "removed")


def _correction(text: str) -> requests.Correct:
    if not (found := re.fullmatch(r"(\d{1,3}) (.+) (\S+)", text)):
        raise Unreadable("Give the round, the name and the points, as in: 2 ann 0.5")
    return requests.Correct(int(found[1]), found[2], organising.read_half_points(found[3]))


async def _finish(outcome: object) -> None:
    if isawaitable(outcome):
        await outcome


def _send(session: Session, request: requests.Request) -> object:
    if effects := EFFECTS.get(type(request)):
        return session.ask(request, *effects)
    session.send(request)
    return None
