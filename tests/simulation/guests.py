"""The people of a simulated evening, and the things that they choose to press."""

from itertools import count
from typing import NamedTuple

from linkcable.client.app.actions import Action, Menu
from linkcable.client.app.goals import HostGoal, JoinGoal
from linkcable.client.app.screen import ListScreen
from linkcable.client.app.screens.form import FormScreen
from linkcable.client.app.screens.lobby import LobbyScreen
from linkcable.client.app.screens.tournament import TournamentScreen
from linkcable.client.web.routes import find_route
from linkcable.engine.mines.grid import HIDDEN
from tests.world import Person

GAMES = [
    "colony size=2",
    "colony size=2",
    "colony size=3",
    "checkers",
    "checkers fen=B:W22,30:B10,14",
    "mines size=6x6 mines=7 players=4",
    "mines size=6x6 mines=7 players=3 sudden-death=yes",
]
LEANINGS = {
    "start": 12, "enter": 12, "return": 12, "back": 8, "accept": 4, "take_over": 6, "sit": 5,
    "resume_rounds": 3, "next_round": 3, "yes": 2, "submit": 4, "tournament": 3, "correct": 2,
    "quit": 0.1, "end": 0.15, "withdraw": 0.4, "remove": 0.3, "release": 0.2, "sit_out": 0.4,
    "pause_rounds": 0.4, "later": 0.3, "computer": 0.4, "review": 0.3, "last_game": 0.3,
    "thats_me": 6, "approve": 6, "chat_off": 0.3, "chat_on": 3, "unmute": 3,
}  # fmt: skip
"""How much likelier than any other each action is to be pressed."""
TOURNAMENT_SETTINGS = ["rounds=2 break=8", "rounds=3 break=20", "break=0", "rounds=4 break=40"]

_lines = count()


class Press(NamedTuple):
    ref: str
    text: str | None
    seen: tuple[str, str]

    @property
    def id(self):
        return self.ref.partition(":")[0]


class Guest:
    """Someone at the evening. Their `person` is their client, which can go and come."""

    def __init__(self, world, name, device, secret):
        """`device` is "host", "terminal" or "phone". A phone's client runs on the host."""
        self.world, self.name, self.device, self.secret = world, name, device, secret
        self.address = "" if device == "host" else f"10.0.1.{world.rng.randrange(2, 250)}"
        self.person = None
        self.path = "/"
        self.is_asleep = False
        self.late_press = None
        """A press that was made, and has not yet arrived."""

    @property
    def is_active(self):
        return bool(self.person) and not self.is_asleep

    def connect(self, on_new_client):
        """Someone who is turned away is left with no `person`."""
        person = Person(self.world, self.name, address=self.address, secret=self.secret)
        if person.session.ended:
            person.close()
            return
        self.person = person
        on_new_client(self)
        if self.device == "phone":
            person.navigator.context.can_quit = False
            person.navigator.take(find_route(self.path)(person.navigator))
            self.world.settle()
        else:
            person.arrive(HostGoal() if self.device == "host" else JoinGoal())

    def disconnect(self):
        if person := self.person:
            self.path, self.person, self.late_press = person.page.view.path, None, None
            for computer in person.computers if self.device != "phone" else ():
                computer.close()
            person.close()

    def may_move(self):
        person = self.person
        table = person.session.table
        is_looking = person.screen is person.navigator.base and not person.navigator.dialog
        return (
            is_looking and table and table.may_move(self.world.now) and not person.session.pending
        )

    def move(self, rng):
        """A legal one. A racer mostly knows where the mines are."""
        table = self.person.session.table
        if table.kind.has_turns:
            return self._press("move", rng.choice(table.view.moves()))
        sweeper = table.view.sweepers[table.seat]
        if sweeper.lane.state == "paused":
            return self._press("move", "resume")
        cells = [n for n, e in enumerate(sweeper.visible) if e == HIDDEN and n not in sweeper.flags]
        truth = self.world.referee and self.world.referee.tables.in_use.get(table.code)
        if truth and truth.match and rng.random() < 0.85:
            cells = [cell for cell in cells if cell not in truth.match.game.mines] or cells
        return self._press("tap", str(rng.choice(cells or [0])))

    def choose(self, rng):
        """Any action that is on offer, with a text if it needs one."""
        actions = [
            each for each in self._candidates(rng) if each.offered and (each.run or each.typed)
        ]
        actions = [
            each
            for each in actions
            if (each.id != "move" and each.group != "cursor") or each.id == "tournament"
        ]
        if not actions:
            return self._press("dismiss")
        [action] = rng.choices(actions, [LEANINGS.get(each.id, 1) for each in actions])
        is_typed = not action.run or (action.id in ("new", "change") and rng.random() < 0.7)
        return self._press(action.ref, self._text_for(action, rng) if is_typed else None)

    def tournament_settings(self, rng):
        game = rng.choice(GAMES)
        return f"{game} {rng.choice(TOURNAMENT_SETTINGS)}"

    def new_name(self, rng):
        return rng.choice(["ann", "bob", "gus", "hal", "ivy", "jo", "kit", "ann #2"])

    def some_name(self, rng):
        return rng.choice([each.session.name for each in self.world.users] + ["ann", "bob"])

    def _press(self, ref, text=None):
        return Press(ref, text, self.person.navigator.seen)

    def _candidates(self, rng):
        navigator = self.person.navigator
        screen, dialog = navigator.top, navigator.dialog
        if isinstance(dialog, Menu | Action):
            choices = dialog.choices if isinstance(dialog, Menu) else [dialog]
            return choices if rng.random() < 0.85 else []
        subjects = []
        if isinstance(screen, LobbyScreen):
            subjects = [row.code for row in screen.tables()] + [row.name for row in screen.people()]
        elif isinstance(screen, TournamentScreen):
            subjects = [row.name for row in screen.entrants()]
        elif isinstance(screen, ListScreen):
            subjects = [row.subject for row in screen.rows if row.subject]
        elif isinstance(screen, FormScreen):
            subjects = [field.name for field in screen.form.fields() if field.choices]
        on_row = screen.actions_on(rng.choice(subjects)) if subjects else []
        return [*navigator.actions(), *on_row]

    def _text_for(self, action, rng):
        match action.id:
            case "new" | "change":
                return rng.choice([*GAMES, "colony size=3 players=3", "mines size=6x6 players=1"])
            case "set":
                [field] = (e for e in self.person.screen.form.fields() if e.name == action.subject)
                return str(rng.choice(field.choices[:4]))
            case "points":
                return rng.choice(["0", "1", "1.5", "2"])
            case "rename" | "rename_self":
                return self.new_name(rng)
            case "merge" | "readmit":
                return self.some_name(rng)
            case "dates":
                return rng.choice(["2027-01-02", "2027-01-01 to 2027-01-01", "soon"])
            case "release" | "code" | "find":
                return rng.choice(["nobody", "ABCDEF"])
        return f"line {next(_lines)}" + "!" * 200 * (rng.random() < 0.1)
