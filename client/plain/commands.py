"""What can be typed to the plain client."""

from pathlib import Path

import trio

from linkcable.client import extras
from linkcable.client.goals import NewGame
from linkcable.client.model import wording
from linkcable.client.plain.narrator import Narrator
from linkcable.client.session.replica import Replica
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
EFFECTS: tuple[type[replies.Reply], ...] = (replies.Changed, replies.Event, replies.Snapshot)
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
        case "say":
            await session.ask(requests.Say(rest), replies.Said)
        case "remove":
            session.send(requests.Remove(rest))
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
            found = await session.ask(requests.GetStandings(), replies.Standings)
            narrator.say(*(", ".join(row) for row in wording.standings(found)))
        case _ if table:
            await _at_table(visit, narrator, table, command, rest)
        case _:
            raise Illegal("You are in the lobby. Type sit TABLE, watch TABLE, new GAME or help.")


async def _at_table(
    visit: Visit, narrator: Narrator, table: Replica, command: str | None, rest: str
) -> None:
    session = visit.session
    match command:
        case None:
            session.move(rest)
        case "start":
            await session.ask(requests.Start(), replies.Snapshot)
        case "computer":
            if rest not in ("", *map(str, LEVELS)):
                raise Unreadable(f"Levels run from {LEVELS[0]} to {LEVELS[-1]}.")
            visit.add_computer(int(rest or 3))
        case "board":
            narrator.board(table)
        case "moves":
            narrator.say(*map(table.words, table.lines))
        case "who":
            narrator.company(table)
        case "hint":
            narrator.say(f"Try {await extras.hint(visit, table)}.")
        case "resign":
            await session.ask(requests.Resign(table.round), replies.Event)
        case "draw" | "takeback" | "rematch":
            await session.ask(requests.Offer(command), *EFFECTS)
        case "accept" | "decline":
            if not table.question:
                raise Illegal("Nothing is on offer.")
            await session.ask(requests.Answer(table.question.id, command == "accept"), *EFFECTS)
        case "claim":
            await session.ask(requests.Claim(), replies.Event)
        case "save":
            if not table.record:
                raise Illegal("A game can be saved once it is over.")
            narrator.say(f"Saved as {extras.save(table.record, Path())}.")


def is_ready(visit: Visit, command: str | None) -> bool:
    """Whether a piped line's moment has come."""
    session, table = visit.session, visit.session.table
    if session.pending or session.trouble:
        return False
    if not table or not table.seats:
        return True
    match command:
        case None | "hint":
            return table.may_move(trio.current_time())
        case "start":
            return len(table.names) >= table.seating[0]
        case "resign" | "draw" | "takeback":
            return table.stage != "waiting"
        case "accept" | "decline":
            return table.question is not None
        case "claim":
            return table.scene.claimable
    return True
