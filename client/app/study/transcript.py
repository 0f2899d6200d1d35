"""A record as text: each move, and then the board."""

from collections.abc import Iterator

from linkcable.client.session.replica import Replica
from linkcable.engine.record import Record
from linkcable.engine.records.notes import Notes


def transcript(record: Record, notes: Notes | None = None) -> Iterator[str]:
    unveiled = record.unveiled()
    table = Replica.before(unveiled)
    yield f"{table.title}: {' v '.join(record.players)}"
    yield from str(table.view).splitlines()
    at, comment = 0, (notes or Notes()).comment
    yield from filter(None, [comment(0)])
    for fact, at in unveiled.facts():
        if line := table.hear(fact, at):
            yield table.words(line)
            yield from str(table.view).splitlines()
            if isinstance(fact, str) and comment(table.moves):
                yield comment(table.moves)
    yield from table.view.summary(table.names, at)
    yield record.result
