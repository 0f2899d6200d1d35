"""A whole room in one process: the real referee, journal and navigators, on a hand-turned clock.

Links are queues in memory, which can be delayed, stalled and cut.
"""

from collections import deque
from datetime import datetime
from io import StringIO
from itertools import count
from math import inf
from random import Random

from linkcable.client.app.actions import Menu
from linkcable.client.app.client import Client
from linkcable.client.app.client_navigator import ClientNavigator
from linkcable.client.app.goals import JoinGoal
from linkcable.client.app.screen import Context
from linkcable.client.endpoint import Hosted, Remote, Server
from linkcable.client.errors import LinkError
from linkcable.client.flows import Pending
from linkcable.client.plain.narrator import Narrator
from linkcable.client.session.machine import SessionMachine, State
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.display import Display
from linkcable.client.web.page import Page
from linkcable.engine.review import judge_last, review
from linkcable.protocol.address import Address
from linkcable.protocol.replies import Refused
from linkcable.protocol.requests import VERSION, Answer, Enter, Hello, Sit
from linkcable.server.limits import Limits
from linkcable.server.net.connection import Connection
from linkcable.server.net.transport import Transport
from linkcable.server.referee import Referee
from linkcable.server.storage.journal import Journal

ADDRESS = Address("10.0.0.1")
EPOCH = datetime(2027, 1, 2, 19).timestamp()
HOST_SECRET = "what is in the data folder"


class Link(Transport):
    """Carries bytes both ways, each `delay` seconds late."""

    def __init__(self, world, user):
        self.world, self.user = world, user
        self.up, self.down = deque(), deque()
        self.is_open = True
        self.connection = Connection(_Dispatcher(world), self, user.address)

    def write(self, data):
        self.down.append((self.world.now + self.user.delay, data))
        return 0

    def end(self):
        self.write(b"")

    close = end

    def carry(self):
        """Returns whether anything arrived."""
        session, now, moved = self.user.session, self.world.now, False
        if session.outgoing:
            self.up.append((now + self.user.delay, bytes(session.outgoing)))
            session.outgoing.clear()
        while self.is_open and self.up and self.up[0][0] <= now:
            self.connection.receive(self.up.popleft()[1])
            moved = True
        while self.is_open and self.down and self.down[0][0] <= now:
            moved = True
            try:
                if not (data := self.down.popleft()[1]):
                    raise LinkError("The host has gone away.")
                session.receive(data, now)
            except LinkError as error:
                if error.__cause__:
                    raise error.__cause__ from None
                self.cut(error)
        return moved

    def next_arrival(self):
        return min((queue[0][0] for queue in (self.up, self.down) if queue), default=inf)

    def cut(self, error=None):
        if self.is_open:
            self.is_open = False
            self.world.links.remove(self)
            self.connection.close()
            self.user.link = None
            self.user.session.disconnected(error or LinkError("The host has gone away."))
            self.user.dials_at = self.world.now + self.user.session.retry_after


class User:
    """Anything that has a session, and dials again whenever its link fails."""

    def __init__(self, world, hello, address):
        self.world, self.address = world, address
        self.session = SessionMachine(hello)
        self.session.room.trusted = True
        self.link, self.dials_at, self.delay = None, world.now, 0.0
        world.users.append(self)

    def dial(self):
        self.link = Link(self.world, self)
        self.world.links.append(self.link)
        self.session.connected()

    def sleep_or_wake(self, is_asleep):
        self.session.set_asleep(is_asleep)
        self.world.settle()

    def close(self):
        if self.link:
            self.link.cut()
        if self in self.world.users:
            self.world.users.remove(self)


class Computer(User):
    """A built-in computer player that answers at once, with the first move that it finds."""

    def __init__(self, world, bringer, request, level):
        owner = bringer.session.hello
        hello = Hello(
            VERSION, f"CPU {level}", computer=True, secret=owner.secret, level=level, news=True
        )
        super().__init__(world, hello, bringer.address)
        self._request, self._answered = request, 0
        self.session.listeners.append(self._hear)

    def _hear(self, reply):
        session, table = self.session, self.session.table
        if session.trouble or (isinstance(reply, Refused) and reply.request in ("sit", "enter")):
            self.world.later(0, self.close)
        elif self._request:
            (session.send if isinstance(self._request, Enter) else session.head_for)(self._request)
            self._request = None
        elif table and table.question and table.question.id != self._answered:
            self._answered = table.question.id
            session.send(Answer(table.question.id, table.question.kind != "draw"))
        elif (
            table
            and table.kind.has_turns
            and table.may_move(self.world.now)
            and not session.pending
        ):
            session.move(table.view.moves()[0])


class Person(User):
    """Someone with a navigator, which all three front ends can draw."""

    def __init__(self, world, name, *, address=None, secret=None, has_folder=False, is_new=False):
        """With the address "", they run the referee."""
        hello = Hello(VERSION, name, secret=secret or f"{name}'s secret", news=True, rights=True)
        hello.host_secret = HOST_SECRET if has_folder else ""
        address = f"10.0.1.{len(world.users) + 1}" if address is None else address
        super().__init__(world, hello, address)
        self.name, self.on_progress = name, lambda: None
        self.notices, self.computers = [], []
        world.settle()
        endpoint = Remote(ADDRESS) if address else Hosted()
        server = Server(endpoint, None, "0" * 64, [ADDRESS], guests=lambda: world.referee.guests())
        self.client = Client(server, self.session, self)
        context = Context(self, is_first_time=lambda game: is_new)
        self.navigator = ClientNavigator(context, self.client)
        self.display, self.page = Display(self.navigator), Page(self.navigator)
        self.printed = StringIO()
        self.narrator = Narrator(self.navigator, self.printed)

    # As its navigator's services

    def now(self):
        return self.world.now

    def sleep(self, seconds):
        return self._later(seconds, lambda: None)

    def think(self, function):
        return self._later(0.5, function)

    def review(self, record, hear):
        marks = review(record, looks, [self.world.thoroughness])
        return self._later(1, lambda: [hear(mark) for mark in marks] and None)

    def judge(self, record):
        return self._later(0.5, lambda: judge_last(record, looks(self.world.thoroughness)))

    def _later(self, seconds, function):
        def finish():
            pending.resolve(function())
            self.on_progress()

        pending = Pending()
        self.world.later(seconds, finish)
        return pending

    # As the runner of its computers

    def bring(self, table, levels, *, returning=False):
        def start():
            if self.session.table and self.session.table.code == table:
                for secret, level in levels.items():
                    self.computers.append(Computer(self.world, self, Sit(table, secret), level))

        self.world.later(0.3 + 3 * self.delay, start)

    def enter(self, levels):
        for level in levels:
            secret = f"{self.world.rng.getrandbits(64):020}"
            self.computers.append(Computer(self.world, self, Enter(secret), level))

    # What a test has them do

    @property
    def screen(self):
        return self.navigator.top

    def offered(self):
        """The dialog's choices if there is one, and else the actions of the screen."""
        dialog = self.navigator.dialog
        actions = dialog.choices if isinstance(dialog, Menu) else self.navigator.actions()
        return [each for each in actions if each.offered]

    def action(self, id):
        return next((each for each in self.offered() if id in (each.id, each.label)), None)

    def press(self, *ids):
        for id in ids:
            action = self.action(id)
            assert action, f"{id} is not in {[e.id for e in self.offered()]}"
            self.perform(action.ref)
        return self

    def perform(self, ref, text=None, seen=None):
        self.navigator.perform(ref, text, seen)
        self.world.settle()
        return self

    def arrive(self, goal=None):
        self.navigator.take(self.navigator.arrive(goal or JoinGoal()))
        self.world.settle()
        return self

    @property
    def notice(self):
        return self.navigator.notice and self.navigator.notice.text

    def terminal(self):
        """What an 80x24 terminal shows."""
        canvas = Canvas.blank(80, 24, self.world.now, ascii=False)
        self.display.draw(canvas)
        return "\n".join("".join(char for char, _ in row) for row in canvas.frame.rows)

    def html(self):
        return "".join(map("".join, self.page.draw(self.world.now).parts.values()))

    def lines(self):
        """What the plain client has printed since it was last asked."""
        self.narrator.catch_up()
        printed = self.printed.getvalue()
        self.printed.seek(0)
        self.printed.truncate()
        return printed

    def type(self, *keys):
        for key in keys:
            self.display.handle(key, lambda: Canvas.blank(80, 24, self.world.now, ascii=False))
            self.world.settle()
        return self


def looks(limit):
    """A clock that runs out when it has been looked at so many times."""
    looked = count()
    return lambda: next(looked) / limit


class World:
    thoroughness = 1e-9
    """How many positions a review may look at for each move."""

    """It stands in for the referee's service, and like that commits before anyone is told."""

    def __init__(self, folder, *, seed=0, unattended=True, **limits):
        self.folder, self.now, self.rng = folder, 1000.0, Random(seed)
        self._unattended, self._limits = unattended, Limits(**limits)
        self.users, self.links, self.referee = [], [], None
        self.posted, self.deferred, self._timers = {}, {}, []
        self.on_settled = lambda: None
        self.start()

    def start(self):
        journal = Journal(self.folder, "9700", public=True, clock=lambda: EPOCH + self.now)
        self.referee = Referee(
            journal,
            self._limits,
            "",
            self.rng,
            host_secret=HOST_SECRET,
            unattended=self._unattended,
        )
        self.referee.start(self.now)

    def kill(self):
        """With no warning, and nothing more is committed or sent."""
        for link in [*self.links]:
            link.cut()
        self.posted.clear()
        self.deferred.clear()
        if self.referee:
            self.referee.journal.close()
        self.referee = None

    def person(self, name, goal=None, **settings):
        return Person(self, name, **settings).arrive(goal)

    def later(self, seconds, function):
        self._timers.append((self.now + seconds, function))

    def settle(self):
        """Do all that is due now."""
        while self._step():
            pass
        self.on_settled()

    def wait(self, seconds):
        until = self.now + seconds
        self.settle()
        while (due := self._next_due()) <= until:
            self.now = max(self.now, due)
            self._beat()
            self.settle()
        self.now = until
        self._beat()
        self.settle()

    def _beat(self):
        if self.referee:
            self.referee.heartbeat(self.now)

    def _next_due(self):
        times = [when for when, _ in self._timers] + [link.next_arrival() for link in self.links]
        if self.referee:
            times.append(self.referee.scheduler.next_due())
            times += [user.dials_at for user in self._offline()]
        return min(times, default=inf)

    def _offline(self):
        return [user for user in self.users if user.session.state is State.OFFLINE]

    def _step(self):
        due = [timer for timer in self._timers if timer[0] <= self.now]
        for timer in due:
            self._timers.remove(timer)
            timer[1]()
        if not (referee := self.referee):
            return bool(due)
        for user in self._offline():
            if user.dials_at <= self.now:
                user.dial()
        moved = [link for link in [*self.links] if link.is_open and link.carry()]
        if has_work := referee.scheduler.next_due() <= self.now:
            referee.work(self.now)
        deferred, self.deferred = self.deferred, {}
        for connection in deferred:
            connection.work(self.now)
        referee.journal.commit()
        posted, self.posted = self.posted, {}
        for connection in posted:
            connection.flush()
            if connection.dismissed:
                referee.disconnect(connection, self.now)
        referee.journal.commit()
        return bool(
            due
            or moved
            or has_work
            or deferred
            or posted
            or any(e.user.session.outgoing for e in self.links)
        )


class _Dispatcher:
    def __init__(self, world):
        self._world, self.referee = world, world.referee

    def now(self):
        return self._world.now

    def has_time(self):
        return True

    def defer(self, connection):
        self._world.deferred[connection] = None

    def post(self, connection):
        self._world.posted[connection] = None
