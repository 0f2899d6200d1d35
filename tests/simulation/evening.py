"""One simulated evening: seeded people use the real referee and navigators, under a killed host."""

from collections import Counter, deque
from contextlib import ExitStack
from random import Random
from traceback import extract_tb
from unittest.mock import patch

from linkcable.client.app.notices import Notice
from linkcable.client.app.screens.names import DeviceScreen
from linkcable.client.app.screens.table import TableScreen
from linkcable.client.app.signals import Unsent
from linkcable.client.session.machine import State
from linkcable.protocol.replies import Code, Event, Listed, Lobby, Refused, Said, Snapshot
from linkcable.protocol.requests import (
    Announce,
    Merge,
    Moderate,
    Organise,
    Release,
    Rename,
    Settle,
    Start,
)
from linkcable.server.referee import Referee
from linkcable.server.room.names import Names
from linkcable.server.storage.journal import Journal
from linkcable.server.storage.players import Players
from linkcable.server.table.table import Table
from linkcable.server.tournament.store import TournamentStore
from tests.referees import faults_are_fatal
from tests.simulation import agreement
from tests.simulation.fairness import Fairness
from tests.simulation.guests import Guest
from tests.simulation.ownership import Ownership
from tests.world import World

STEPS = 160
STEPS_SHOWN = 25
QUIET = 1.3
"""Seconds after which the referee has told everyone everything."""
NAMES = ["ann", "bob", "cy", "di", "ed", "flo", "Ann", "דב"]
MAY_BE_REFUSED = {
    "tap",
    "say",
    "announce",
    "release",
    "code",
    "set",
    "submit",
    "points",
    "change",
    "finish",
    "rename",
    "rename_self",
    "merge",
    "use_code",
    "readmit",
    "dates",
    "career",
}
"""Actions whose text or cell the referee has to judge."""
PRIVILEGED = [
    (Organise("start"), {"start", "next_round"}),
    (Organise("pause"), {"pause_rounds"}),
    (Organise("resume"), {"resume_rounds"}),
    (Organise("end"), {"end"}),
    (Organise("take_over"), {"take_over"}),
    (Announce("hear ye"), {"announce"}),
    (Release("ann"), {"release"}),
    (Start(), {"start"}),
    (Moderate("mute", "ann"), {"mute"}),
    (Merge("ann", "bob"), {"merge"}),
    (Rename("zed", "ann"), {"rename"}),
    (Settle([1, 2, 3, 4, 5, 6, 7], approve=True), {"merge"}),
]


class Failure(AssertionError):
    pass


def simulate(folder, seed):
    """Returns a count of what happened. A failure names the seed and the last steps."""
    evening = Evening(folder, seed)
    try:
        with evening.watched():
            evening.run()
    except Exception as error:
        where, steps = extract_tb(error.__traceback__)[-1], "\n".join(evening.steps)
        cause = f"{error!r} in {where.name}: {where.line}"
        raise Failure(f"The evening of seed {seed} failed with {cause}, after:\n{steps}") from error
    finally:
        evening.world.kill()
    return evening.tally


class Evening:
    def __init__(self, folder, seed):
        self.rng = rng = Random(seed)
        self.has_host = rng.random() < 0.6
        self.world = World(folder, seed=seed, unattended=not self.has_host)
        self.guests, self.steps, self.tally = [], deque(maxlen=STEPS_SHOWN), Counter()
        self.fairness = Fairness(self.world, self.guests)
        self.ownership = Ownership(self.world)
        self.world.on_settled = self._settled
        self._changed, self._refusals = {}, {}
        self._typed = {}
        """Each line of chat that has neither arrived nor been given back, with who typed it."""
        self._finished, self._corrected = {}, set()
        """The games in the order of their ends, each with the seats that had been taken away."""
        self._seen_moves = {}

    def watched(self):
        """Secrets come from the seed, and the checks look on as the referee works."""
        stack = ExitStack()
        stack.enter_context(faults_are_fatal())
        stack.enter_context(patch("secrets.token_bytes", Random(self.rng.random()).randbytes))

        def before(owner, name, look):
            def spy(*arguments, **named):
                look(*arguments)
                return real(*arguments, **named)

            real = getattr(owner, name)
            stack.enter_context(patch.object(owner, name, spy))

        before(Table, "act", lambda table, _, act, *rest: self.fairness.check_act(table, act))
        before(Table, "_send_all", lambda table, _: table.match and self.fairness.began(table))
        before(
            Referee, "handle", lambda _, peer, request, __: self.fairness.hear(peer.name, request)
        )
        before(Referee, "handle", lambda _, peer, request, __: self.ownership.hear(peer, request))
        before(Players, "merge", self.ownership.check_merge)
        before(Names, "_spread", self._note_new_name)
        before(Journal, "finish", self._note_finish)
        before(TournamentStore, "correct", lambda _, pairing, __: self._corrected.add(pairing.game))
        return stack

    def run(self):
        rng = self.rng
        if self.has_host:
            self._join("host", "host")
        for _ in range(rng.randrange(2, 6)):
            self.newcomer()
        happenings = {
            self.play: 34, self.press: 26, self.careful_press: 10, self.wait: 12,
            self.open_tournament: 5, self.late_press: 4, self.sleep: 3, self.wake: 6, self.lag: 1,
            self.lose_link: 2, self.reload: 2, self.lose_storage: 1, self.leave: 0.4,
            self.reclaim: 4, self.change_device: 0.5, self.keep_order: 2,
            self.newcomer: 0.8, self.kill: 0.8, self.restart: 8, self.overstep: 2, self.compare: 2,
        }  # fmt: skip
        for happening in rng.choices([*happenings], happenings.values(), k=STEPS):
            happening()
            self._draw()
        self._see_it_through()

    # What happens

    def play(self):
        for _ in range(self.rng.randrange(1, 6)):
            if movers := [each for each in self._active() if each.may_move()]:
                guest = self.rng.choice(movers)
                self._perform(guest, guest.move(self.rng))
                self.world.wait(self.rng.random())

    def press(self):
        if guest := self._anyone():
            self._perform(guest, press := guest.choose(self.rng))
            if guest.person and self.rng.random() < 0.1:
                self._perform(guest, press, "again")

    def late_press(self):
        if guest := self._anyone():
            press, guest.late_press = guest.late_press, guest.choose(self.rng)
            if press:
                self._perform(guest, press, "late")

    def careful_press(self):
        """With nothing on its way, an action that is offered must not be refused."""
        if not ((guest := self._anyone()) and self._quieten(guest)):
            return
        person = guest.person
        person.navigator.dismiss()
        while True:
            press, self._refusals[person] = guest.choose(self.rng), []
            self._perform(guest, press, "with care")
            self._draw()
            is_judged = press.id in MAY_BE_REFUSED or press.ref.startswith("yes:merge")
            assert is_judged or not self._refusals[person], self._refusals[person]
            if is_judged or not (guest.person and person.navigator.dialog):
                return

    def overstep(self):
        """A request that is not offered must be refused."""
        if (guest := self._anyone()) and self._quieten(guest):
            person, (request, ids) = guest.person, self.rng.choice(PRIVILEGED)
            base, table = person.navigator.base, person.session.table
            offered = {each.id for each in [*base.actions(), *base.commands()] if each.offered}
            is_hidden = isinstance(request, Organise) and table and not table.snapshot.in_tournament
            if offered.isdisjoint(ids) and not is_hidden:
                self._note(f"{guest.name} sends {request}")
                self._refusals[person] = []
                person.session.send(request)
                self.world.settle()
                assert self._refusals[person]

    def open_tournament(self):
        able = [each for each in self._active() if each.person.navigator.find("open_tournament")]
        if able:
            guest = self.rng.choice(able)
            text = guest.tournament_settings(self.rng)
            self._perform(guest, guest.choose(self.rng)._replace(ref="open_tournament", text=text))
            self.world.wait(1)
        for guest in self._active():
            wanted = [e for e in guest.person.offered() if e.id in ("enter", "start")]
            if wanted and self.rng.random() < 0.6:
                self._press_with_no_text(guest, wanted[0])

    def wait(self):
        [seconds] = self.rng.choices([0.3, 2, 6, 15, 33, 130], [3, 5, 6, 3, 1.5, 0.6])
        self._note(f"{seconds} s pass")
        self.world.wait(seconds)

    def sleep(self):
        """A hidden tab may keep its link."""
        if (guest := self._anyone()) and guest.device == "phone":
            guest.is_asleep, keeps_link = True, self.rng.random() < 0.5
            self._note(f"{guest.name}'s phone locks{', and keeps its link' * keeps_link}")
            guest.person.sleep_or_wake(True)
            if not keeps_link:
                self._disconnect(guest)

    def wake(self, guest=None):
        away = [each for each in self.guests if not each.is_active]
        if away and self.world.referee:
            self._note(f"{(guest := guest or self.rng.choice(away)).name} is back")
            guest.is_asleep = False
            if guest.person:
                guest.person.sleep_or_wake(False)
            else:
                self._connect(guest)

    def lag(self):
        if (guest := self._anyone()) and guest.device == "terminal":
            guest.person.delay = self.rng.choice([0, 0.3, 2.5])
            self._note(f"{guest.name}'s link takes {guest.person.delay} s")

    def lose_link(self):
        if (guest := self._anyone()) and guest.device == "terminal" and guest.person.link:
            self._note(f"{guest.name}'s link breaks")
            guest.person.link.cut()
            guest.person.dials_at += self.rng.choice([0, 0, 20, 140])
            self.world.settle()

    def reload(self):
        if (guest := self._anyone()) and guest.device != "host" and self.world.referee:
            self._note(f"{guest.name} starts afresh")
            self._disconnect(guest)
            self._connect(guest)

    def lose_storage(self):
        if (guest := self._anyone()) and guest.device == "phone":
            self._note(f"{guest.name}'s browser forgets its secret")
            self._disconnect(guest)
            guest.secret += "+"
            self._connect(guest)

    def reclaim(self):
        for id in ("thats_me", "approve"):
            for guest in self._active():
                if (action := guest.person and guest.person.action(id)) and self.rng.random() < 0.8:
                    self._press_with_no_text(guest, action)

    def change_device(self):
        guest = self._anyone()
        if guest and guest.device != "host" and self._quieten(guest):
            guest.person.perform("device")
            if isinstance(screen := guest.person.screen, DeviceScreen):
                moved = self._join(name := guest.person.session.name, "phone")
                self._note(f"{name} gives the code on the new phone")
                if moved.person:
                    moved.person.perform("use_code", screen.code)

    def keep_order(self):
        hosts = [each for each in self._active() if each.person.client.may("keep_order")]
        if hosts and (target := self._anyone()):
            host, name = self.rng.choice(hosts), target.person.session.name
            ref, text = self.rng.choice(
                [
                    *((id, name) for id in ("mute", "unmute", "erase")),
                    ("rename", f"{name} to {host.new_name(self.rng)}"),
                    ("merge", f"{name} into {host.some_name(self.rng)}"),
                ]
            )
            self._perform(host, host.choose(self.rng)._replace(ref=ref, text=text))

    def leave(self, guest=None):
        if (guest := guest or self._anyone()) and guest.device == "host":
            self.kill()
        elif guest:
            self._note(f"{guest.name} goes home")
            self._disconnect(guest)
            self.guests.remove(guest)

    def newcomer(self):
        if self.world.referee and len(self.guests) < 7:
            self._join(self.rng.choice(NAMES), self.rng.choice(["phone", "phone", "terminal"]))

    def kill(self):
        if self.world.referee:
            self._note("the host is killed")
            self.world.kill()
            for guest in self.guests:
                if guest.device != "terminal":
                    self._disconnect(guest)

    def restart(self):
        if not self.world.referee:
            self.world.wait(seconds := self.rng.choice([1, 1, 180]))
            self._note(f"the host is back, {seconds} s later")
            self.world.start()
            self.fairness.restarted()
            for guest in [each for each in self.guests if not (each.person or each.is_asleep)]:
                if guest.device == "host" or self.rng.random() < 0.7:
                    self._connect(guest)

    def compare(self):
        if self.world.referee:
            self._note("all is compared")
            self._quieten()
            people = [each.person for each in self.guests if each.person]
            if self._is_calm():
                agreement.check_screens(self.world, people, self._tournament())
            agreement.check_results(self.world, self._finished, self._corrected)
            agreement.check_export(self.world, self._tournament())
            online = (text for text, e in self._typed.items() if e.session.state is State.ONLINE)
            assert not [*online], "A line of chat is lost."

    def _see_it_through(self):
        """Whoever is still there can reach a podium, or call it off, by offered actions alone."""
        self.restart()
        while len(self.guests) < 2:
            self.newcomer()
        for guest in [*self.guests]:
            if not guest.is_active:
                self.wake(guest)
            if guest.person:
                guest.person.dials_at = self.world.now
        self._quieten()
        for turn in range(60):
            if not (tournament := self._tournament()) or tournament.stage == "over":
                self.tally["podiums"] += bool(tournament and tournament.rounds)
                self.compare()
                return
            for guest in self._active():
                self._help_along(guest, gives_up=turn > 30)
            self._draw()
            if not self._active():
                self.newcomer()
            self.world.wait(15)
        raise AssertionError("The tournament cannot be brought to an end.")

    def _help_along(self, guest, gives_up):
        person, table = guest.person, guest.person.session.table
        self._perform(guest, guest.choose(self.rng)._replace(ref="dismiss", text=None))
        if table and table.snapshot.in_tournament and table.in_play:
            wanted = ["back", "close", "resume_rounds", "resign", "yes"]
        else:
            wanted = ["back", "close", "lobby", "to_lobby", "tournament", "enter", "take_over"]
            wanted += ["end", "yes"] if gives_up else ["resume_rounds", "start", "next_round"]
            wanted = [e for e in wanted if e != "lobby" or isinstance(person.screen, TableScreen)]
        for id in wanted:
            if guest.person and (action := next((e for e in person.offered() if e.id == id), None)):
                self._press_with_no_text(guest, action)

    # Carrying it out

    def _active(self):
        return [each for each in self.guests if each.is_active]

    def _anyone(self):
        return self.rng.choice(active) if (active := self._active()) else None

    def _note(self, step):
        self.steps.append(f"{self.world.now - 1000:7.1f} {step}")

    def _join(self, name, device):
        self._note(f"{name} arrives, by {device}")
        self.guests.append(guest := Guest(self.world, name, device, f"secret {self.rng.random()}"))
        self._connect(guest)
        return guest

    def _connect(self, guest):
        """Whoever comes back to the address of their running game has their seat again."""
        code = guest.path.removeprefix("/t/")
        guest.connect(self._listen_to)
        if not guest.person:
            self._note(f"{guest.name} is barred")
            self.guests.remove(guest)
            return
        session, table = guest.person.session, self.world.referee.tables.in_use.get(code)
        if table and table.playing and session.table and session.table.code == code:
            seats = (table.seating.seats[seat] for seat in table.playing)
            player = guest.person.link.connection.player
            is_own = any(e.stored.player == player and not e.stored.revoked for e in seats)
            assert session.table.seats or not is_own, f"{guest.name} has lost a seat."

    def _disconnect(self, guest):
        self._typed = {text: e for text, e in self._typed.items() if e is not guest.person}
        self._changed.pop(guest.person, None)
        guest.disconnect()
        self.world.settle()

    def _press_with_no_text(self, guest, action):
        seen = guest.person.navigator.seen
        self._perform(guest, guest.choose(self.rng)._replace(ref=action.ref, text=None, seen=seen))

    def _perform(self, guest, press, how=""):
        person = guest.person
        if press.ref == "dismiss":
            person.navigator.dismiss()
        elif not person.navigator.is_busy:
            self._note(
                f"{guest.name} at {press.seen[0]}: {press.ref} {press.text or ''!s:.40} {how}"
            )
            self.tally["presses"] += 1
            if press.id == "say" and not how and person.navigator.find("say"):
                self._typed[press.text] = person
            person.perform(*press)

    def _quieten(self, guest=None):
        """Returns whether someone's screen is now up to date, and they can act on it."""
        people = [each.person for each in self.guests if each.person]
        slowest = max(
            (each.next_arrival() for each in self.world.links if each.up or each.down), default=0
        )
        for person in people:
            person.delay = 0
        self.world.wait(QUIET + max(0, slowest + 2.5 - self.world.now))
        self._draw()
        is_ready = guest and guest.person and guest.person.session.state is State.ONLINE
        return is_ready and not guest.person.navigator.is_busy and self._is_calm()

    def _is_calm(self):
        """Whether nothing has changed in the last moment, by the passing of time alone."""
        director = self.world.referee._tournaments._director
        return not (director and director._news_at < float("inf"))

    def _tournament(self):
        director = self.world.referee._tournaments._director
        return director and director.message(self.world.now)

    # Checks after each step

    def _settled(self):
        if self.world.referee:
            self.fairness.observe()
            self.ownership.check_links()
            if tournament := self._tournament():
                self.fairness.check_tournament(tournament)

    def _draw(self):
        changed, self._changed = self._changed, {}
        for person, guest in changed.items():
            while person.navigator.context.signals:
                match person.navigator.context.signals.popleft():
                    case Unsent(_, text):
                        self._typed.pop(text, None)
                    case Notice(text, "bad"):
                        self._refusals.setdefault(person, []).append(text)
            if guest.person is person and (person.navigator.is_finished or person.session.ended):
                self.leave(guest)
            elif guest.person is person:
                assert person.terminal().strip() and person.html()
                person.lines()
                self.tally["drawings"] += 1

    def _listen_to(self, guest):
        person = guest.person
        person.navigator.on_change = lambda: self._changed.setdefault(person, guest)
        person.session.listeners.append(lambda reply: self._hear(person, reply))

    def _hear(self, person, reply):
        table, tables = (
            person.session.table,
            self.world.referee and self.world.referee.tables.in_use,
        )
        match reply:
            case Code(code):
                self.ownership.codes[code] = person.link.connection.player
            case Said(text=text):
                self._typed.pop(text, None)
            case Refused(reason=reason):
                self._refusals.setdefault(person, []).append(reason)
            case Lobby(listings) if tables:
                assert not any(tables[e.table].private for e in listings if e.table in tables)
            case Listed(listing) if tables and listing.table in tables:
                assert not tables[listing.table].private
            case Event() | Snapshot() if table and table.stage == "playing":
                self._check_view(table)

    def _check_view(self, table):
        """No move that anyone has seen is lost, and no racer's cells go to anyone else."""
        if table.kind.has_turns:
            key = table.code, table.round
            self._seen_moves[key] = max(self._seen_moves.get(key, 0), table.moves)
            truth = self.world.referee and self.world.referee.tables.in_use.get(table.code)
            if truth and truth.match and truth.round == table.round:
                assert (
                    sum(act.kind == "move" for act in truth.match.record.acts)
                    >= self._seen_moves[key]
                )
        elif table.view.racing and not table.options["open_boards"]:
            is_over = self.world.referee and self._is_over(table)
            others = (each for each in table.view.sweepers if each.seat != table.viewer)
            assert is_over or not any(e.flags or max(e.visible) >= 0 for e in others)

    def _is_over(self, table):
        truth = self.world.referee.tables.in_use.get(table.code)
        return not truth or truth.round != table.round or truth.stage == "over"

    def _note_new_name(self, names, source, target, old, now):
        self.tally["renames" if source == target else "merges"] += 1
        new = Players(self.world.referee.journal.db).name_of(target)
        self.fairness.renamed(old, new, is_merge=source != target)

    def _note_finish(self, journal, game, seats, record):
        self._finished[game] = {number for number, seat in enumerate(seats) if seat.revoked}
        self.tally["games"] += 1
        self.tally["forfeits"] += record.outcome.termination in ("absent", "time", "abandoned")
