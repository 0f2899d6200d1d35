"""Tells what happens in a session, as lines of text."""

from typing import TextIO

import trio

from linkcable.client.model import people, wording
from linkcable.client.model.lobby import LobbyModel
from linkcable.client.plain import tournament
from linkcable.client.session.replica import Replica
from linkcable.client.visit import Visit
from linkcable.engine.text import printable
from linkcable.protocol import replies
from linkcable.protocol.replies import Reply, Scene


class Narrator:
    def __init__(self, visit: Visit, out: TextIO) -> None:
        self._visit, self._session, self._out = visit, visit.session, out
        self._scene: Scene | None = None
        self._tournament: replies.Tournament | None = None
        self._told = 0
        self._board = ""
        self.speaking = False
        """Nothing is told while the client is finding its table, or leaving."""
        visit.session.listeners.append(self._listen)

    def say(self, *lines: str) -> None:
        print(*map(printable, lines), sep="\n", file=self._out, flush=True)

    def introduce(self) -> None:
        self.speaking = True
        self.fingerprint()
        if table := self._session.table:
            self._arrival(table)
        elif not self._visit.tournament:
            self.lobby()
        self._tell_tournament()
        self._warn()

    def _tell_tournament(self) -> None:
        if lines := tournament.news(self._visit, self._tournament):
            self.say(*lines)
        self._tournament = self._session.tournament

    def fingerprint(self) -> None:
        if self._visit.server.key:
            self.say(wording.host_key(self._visit))

    def _warn(self) -> None:
        while self._visit.notices:
            self.say(self._visit.notices.pop())

    def lobby(self) -> None:
        lobby = LobbyModel(self._visit, watching=False)
        for table in (tables := lobby.tables()):
            mine = "; you have a seat" if lobby.is_mine(table) else ""
            self.say(f"Table {table.table}: {'; '.join(wording.listing(table))}{mine}")
        if not tables:
            self.say("There are no tables yet.")
        self.say("Type sit TABLE, watch TABLE, new GAME or help.")

    def board(self, table: Replica, *, in_full: bool = True) -> None:
        view, at = table.view, table.at(trio.current_time())
        self._board = str(view)
        self.say(*self._board.splitlines(), *(view.summary(table.names, at) if in_full else ()))
        if view.turn is not None:
            left = view.time_left(view.turn, at)
            clock = "" if left is None else f" {wording.clock(left)} left."
            self.say(wording.turn(table)[0] + clock)

    def people(self, table: Replica) -> None:
        scene, sides = table.scene, table.kind.sides
        for seat, player in enumerate(scene.players):
            notes = [side for side in sides[seat : seat + 1] if side != player.name]
            notes += ["you"] if table.seats == [seat] else []
            if player.half_points:
                notes.append(f"score {wording.score(player.half_points)}")
            note = f" ({', '.join(notes)})" if notes else ""
            self.say(f"Seat {seat + 1}: {player.name}{note}")
        if scene.watching:
            self.say(wording.watchers(table))

    def _listen(self, reply: Reply | None) -> None:
        session, table = self._session, self._session.table
        if not self.speaking:
            return
        self._warn()
        match reply:
            case None if table and table.record:
                pass  # a host may well leave once the game is over
            case None if not session.trouble:
                self.say("The link is back.")
            case None if not session.ended:
                self.say(wording.trouble(session))
            case replies.Refused("move" | "remove" | "enter" | "decline"):
                self.say(reply.reason)
            case replies.Said():
                self.say(wording.said(reply))
            case replies.Lobby() if not session.entered_as or not self._visit.tournament:
                self.lobby()
            case replies.Tournament():
                self._tell_tournament()
            case replies.Challenged():
                self.say(f"{people.challenged(self._visit)} Type accept or decline.")
            case replies.Listed(listing) if listing.has_room and listing.players:
                self.say(f"Table {listing.table}: {'; '.join(wording.listing(listing))}")
            case replies.Snapshot() if table:
                self._arrival(table)
            case replies.Changed() if table:
                self._changes(table)
            case replies.Event() if table and len(table.lines) > self._told:
                self.say(*map(table.words, table.lines[self._told :]))
                self._told = len(table.lines)
                if table.view.turn is not None or str(table.view) != self._board:
                    self.board(table, in_full=False)
            case replies.Ended(record) if table:
                at = table.at(trio.current_time())
                self.say(*table.view.summary(table.names, at), record.result)

    def _arrival(self, table: Replica) -> None:
        self._told, self._scene = len(table.lines), None
        self.say(f"{table.title}, at table {table.code}.", *wording.house_rules(table))
        self.people(table)
        if table.stage == "waiting":
            if not table.has_room:
                return
            for line in wording.awaited(table):
                self.say(line)
            if invitation := self._visit.invitation:
                self.say(f"{wording.WAITING}. They can type: {invitation}")
                self.say(f"Or they can open {self._visit.page} in a browser.")
            if len(table.seating) > 1 and table.scene.owner == table.snapshot.name:
                self.say("Type start when everyone has sat down.")
            return
        if table.lines:
            self.say(*map(table.words, table.lines))
        elif table.seats:
            self.say(f"Moves look like {table.kind.example}. Type help for the rest.")
        self.board(table)
        self._changes(table)
        if table.record:
            self.say(table.record.result)

    def _changes(self, table: Replica) -> None:
        before, scene = self._scene, table.scene
        self._scene = scene
        was_away = [each.name for each in before.players if not each.present] if before else []
        back = [each.name for each in scene.players if each.present and each.name in was_away]
        claimable = scene.claimable and not (before and before.claimable)
        being_seated = table.snapshot.event and not table.moves
        if table.stage == "playing" and not being_seated:
            if table.away and (set(table.away) - set(was_away) or back or claimable):
                self.say(wording.absence(table))
            for name in back:
                self.say(f"{name} is back.")
        if scene.offer and (not before or not before.offer or before.offer.id != scene.offer.id):
            answer = " Type accept or decline." if table.question else ""
            self.say(wording.offer(table, scene.offer) + answer)
