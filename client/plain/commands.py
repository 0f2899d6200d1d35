"""What can be typed to the plain client."""

from functools import partial
from inspect import isawaitable
from pathlib import Path

from linkcable.client.goals import NewGame
from linkcable.client.model import wording
from linkcable.client.model.actions import Action, chat_actions, find_hint, game_actions
from linkcable.client.model.standings import standings
from linkcable.client.plain.narrator import Narrator
from linkcable.client.saving import save
from linkcable.client.session.session import Session
from linkcable.client.visit import Visit
from linkcable.engine.catalog import find_game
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
    "quit": "leave; an unfinished game is kept",
}
AT_A_TABLE = {
    "start": "start without waiting for more players",
    "computer": "[LEVEL]: add a computer player",
    "board": "show the board",
    "moves": "list the moves so far",
    "who": "list players and spectators",
    "hint": "suggest a move, in a local game",
    "resign": "give up",
    "draw": "offer a draw",
    "takeback": "ask to undo your last move",
    "rematch": "play again",
    "accept": "agree to an offer",
    "decline": "turn an offer down",
    "claim": "win against a player who did not come back",
    "save": "write the finished game to a file",
}
EFFECTS: dict[type[requests.Request], tuple[type[replies.Reply], ...]] = {
    requests.Say: (replies.Said,),
    requests.Release: (replies.Said,),
    requests.Start: (replies.Snapshot,),
    requests.Resign: (replies.Event,),
    requests.Claim: (replies.Event,),
    requests.Offer: (replies.Changed, replies.Event, replies.Snapshot),
    requests.Answer: (replies.Changed, replies.Event, replies.Snapshot),
}
"""A command waits to see its effect, so that the next line finds the table as it then is."""


def split(line: str) -> tuple[str | None, str]:
    """A line's command and its argument. A line with no command is a move."""
    word, _, rest = " ".join(line.split()).partition(" ")
    word = "help" if word == "?" else word
    known = word.lower() in ANYWHERE or word.lower() in AT_A_TABLE
    return (word.lower(), rest) if known else (None, line.strip())


async def obey(visit: Visit, narrator: Narrator, command: str | None, rest: str) -> None:
    session, table = visit.session, visit.session.table
    match command:
        case "help":
            if table:
                narrator.say(table.kind.rules, f"Moves look like {table.kind.example}.")
            known = ANYWHERE | (AT_A_TABLE if table else {})
            narrator.say(*(f"{word:10} {meaning}" for word, meaning in known.items()))
        case "lobby":
            await visit.browse()
        case "sit" | "watch":
            await (visit.sit if command == "sit" else visit.watch)(rest)
        case "new":
            game, *settings = rest.split() or [""]
            if not all("=" in setting for setting in settings):
                raise Unreadable("Give options as in: new mines size=9x9 sudden-death=yes")
            pairs = (setting.lstrip("-").split("=", 1) for setting in settings)
            texts = {name.replace("-", "_"): value for name, value in pairs}
            await visit.open(NewGame(game, typed(find_game(game).declared, texts)))
        case "standings":
            narrator.say(
                *(", ".join(filter(None, row)) for row in await standings(session, flat=True))
            )
        case "computer" if table:
            if rest not in ("", *map(str, LEVELS)):
                raise Unreadable(f"Levels run from {LEVELS[0]} to {LEVELS[-1]}.")
            visit.add_computer(int(rest or 3))
        case "board" if table:
            narrator.board(table)
        case "moves" if table:
            narrator.say(*map(table.words, table.lines))
        case "who" if table:
            narrator.people(table)
            narrator.fingerprint()
        case "hint" if table:
            narrator.say(wording.hint(await find_hint(visit, table)))
        case "save" if table:
            if not table.record:
                raise Illegal("A game can be saved once it is over.")
            narrator.say(f"Saved as {save(table.record, Path())}.")
        case _ if (table or command in ANYWHERE) and (action := _action(visit, command)):
            if isawaitable(outcome := action.run(rest) if action.asks else action.run()):
                await outcome
        case _:
            raise Illegal("You are in the lobby. Type sit TABLE, watch TABLE, new GAME or help.")


def is_ready(visit: Visit, command: str | None) -> bool:
    """Whether a piped line can be obeyed now."""
    session, action = visit.session, _action(visit, command)
    if session.pending or session.trouble:
        return False
    return not (session.table and session.table.seats and action) or action.ready


def _action(visit: Visit, command: str | None) -> Action | None:
    table, send = visit.session.table, partial(_send, visit.session)
    actions = [*chat_actions(visit, send), *(game_actions(visit, table, send) if table else ())]
    return next((each for each in actions if each.id == (command or "move")), None)


def _send(session: Session, request: requests.Request) -> object:
    if effects := EFFECTS.get(type(request)):
        return session.ask(request, *effects)
    session.send(request)
    return None
