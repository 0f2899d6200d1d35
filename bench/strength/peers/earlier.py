"""linkcable's own Checkers computer, from whichever checkout is given as the argument."""

import json
import sys
from random import Random
from time import process_time


def main(checkout: str) -> None:
    sys.path.insert(0, checkout)
    from linkcable.engine.checkers import game as checkers
    from linkcable.engine.checkers.board import squares

    if not checkers.__file__.startswith(checkout):
        sys.exit(f"{checkout} is not a checkout of linkcable.")
    kind = checkers.Checkers
    computers = {level: kind.computer(level, Random(level)) for level in range(1, 6)}
    for request in map(json.loads, sys.stdin):
        game = kind({option.name: option.default for option in kind.declared})
        for text in request["moves"]:
            game.make(text)
        start, seconds = process_time(), request["seconds"]
        choice = computers[request["level"]](
            game, game.turn, lambda start=start, limit=seconds: (process_time() - start) / limit
        )
        used, move = process_time() - start, game.legal[choice.move]
        reply = {"origin": move.path[0], "target": move.path[-1], "taken": squares(move.taken)}
        print(json.dumps(reply | {"seconds": used}), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
