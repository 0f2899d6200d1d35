"""Answers the requests that only read what has been played."""

from collections.abc import Generator

from linkcable.protocol import requests
from linkcable.protocol.replies import Found
from linkcable.server.storage.archive import Archive
from linkcable.server.storage.careers import career
from linkcable.server.storage.database import Database
from linkcable.server.storage.standings import standings
from linkcable.server.tournament.past import PlayedTournaments

Query = (
    requests.GetStandings
    | requests.GetCareer
    | requests.GetHistory
    | requests.GetRecord
    | requests.GetTournaments
    | requests.GetTournament
)


def answer(db: Database, query: Query, *, public: bool) -> Generator[None, None, requests.Message]:
    """In steps."""
    match query:
        case requests.GetStandings():
            return (yield from standings(db, query, public=public))
        case requests.GetCareer(name):
            return (yield from career(db, name, public=public))
        case requests.GetHistory(search, before, player):
            return (yield from Archive(db, public=public).history(search, before, player))
        case requests.GetRecord(game):
            return Found(Archive(db, public=public).record(game))
        case requests.GetTournaments(before):
            return (yield from PlayedTournaments(db, public=public).page(before))
        case requests.GetTournament(id):
            return (yield from PlayedTournaments(db, public=public).find(id))
