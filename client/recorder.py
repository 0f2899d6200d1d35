"""Keeps a terminal's seat in its data folder while a game is on, and the result afterwards."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from msgspec.structs import replace

from linkcable.client.endpoint import Endpoint, Hosted, Hosting, Remote
from linkcable.client.players.computer import ComputerPlayers
from linkcable.client.profile.profile import Profile
from linkcable.client.profile.seats import SavedSeat
from linkcable.client.session.replica import Replica
from linkcable.client.session.session import Session
from linkcable.engine.errors import Refusal
from linkcable.protocol.replies import Changed, Ended, Event, Lobby, Reply, Snapshot, Tournament


class Recorder:
    def __init__(
        self,
        profile: Profile,
        hosting: Hosting,
        endpoint: Endpoint,
        session: Session,
        computers: ComputerPlayers,
    ) -> None:
        self._profile, self._hosting = profile, hosting
        self._session, self._computers = session, computers
        self._endpoint = endpoint.saved() if isinstance(endpoint, Hosted) else endpoint
        self._store = store = profile.seats
        self.hold, self.release = store.hold, store.release
        self._seat: SavedSeat | None = None
        self._recorded: tuple[str, int] | None = None
        session.listeners.append(self._listen)

    def saved(self) -> list[SavedSeat]:
        """The host's only if we host, and never another name's or another key's."""
        return [
            seat
            for seat in self._store.free()
            if seat.server == self._session.server
            and type(seat.endpoint) is type(self._endpoint)
            and getattr(seat.endpoint, "key", "") == getattr(self._endpoint, "key", "")
            and self._profile.chosen_name in ("", seat.name)
        ]

    def close(self) -> None:
        self._session.listeners.remove(self._listen)
        self._leave()
        self._profile.files.wait()

    def _listen(self, reply: Reply | None) -> None:
        table, seat = self._session.table, self._seat
        is_guest = isinstance(self._endpoint, Remote)
        if is_guest and isinstance(reply, Tournament) and reply.stage == "over":
            self._keep(partial(self._hosting.keep_tournament, reply, self._session.server))
        elsewhere = seat and not (table and table.code == seat.table)
        if elsewhere and isinstance(reply, Lobby | Snapshot):
            self._leave()
        if not (table and table.seats):
            return
        if isinstance(reply, Snapshot | Ended) and table.record:
            self._keep_result(table)
        elif isinstance(reply, Snapshot) or (
            seat and not seat.started and isinstance(reply, Event | Changed)
        ):
            self._keep_seat(table)

    def _leave(self) -> None:
        if seat := self._seat:
            self._store.release(seat, forget=not seat.started)
        self._seat = None

    def _describe(self, table: Replica) -> SavedSeat:
        session, started = self._session, table.stage == "playing" and not table.untouched
        return SavedSeat(
            endpoint=self._endpoint,
            server=session.server,
            table=table.code,
            secret=session.secret,
            name=session.hello.name,
            game=table.kind.name,
            options=table.options,
            players=table.names,
            started=started,
            computers=self._computers.at(table.code),
            date=datetime.now().isoformat(" "),
            private=table.snapshot.private,
        )

    def _keep_seat(self, table: Replica) -> None:
        def failed(error: OSError) -> None:
            self._session.room.notices.append(
                f"Your seat will not survive a restart: {error.strerror} in your data folder."
            )

        before, self._seat = self._seat, self._describe(table)
        if not before or replace(before, date=self._seat.date) != self._seat:
            self._store.save(self._seat, failed)

    def _keep(self, copy: Callable[[], None]) -> None:
        def job() -> None:
            try:
                copy()
            except Refusal as refusal:
                self._session.room.notices.append(str(refusal))

        self._profile.files.in_turn(job)

    def _keep_result(self, table: Replica) -> None:
        self._store.release(self._describe(table), forget=True)
        assert table.record and table.record.outcome
        self._seat, record, game = None, table.record, (table.code, table.round)
        if game != self._recorded:
            self._recorded = game
            if len(record.players) == 1:
                self._profile.tally.append(table.record.outcome.winner == 0)
            if isinstance(self._endpoint, Remote):
                name = f"{table.code}-{table.round}"
                self._keep(partial(self._hosting.keep, record, self._session.server, name))
