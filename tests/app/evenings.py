"""A host's tournament in a `World`, for tests that follow a script."""

from linkcable.client.app.forms import read_game
from linkcable.client.app.goals import HostGoal, JoinGoal
from linkcable.protocol.replies import Standings
from linkcable.protocol.requests import GetStandings


class Evening(dict):
    """The entrants, by name. The host does not play."""

    def __init__(self, world, names, game="checkers"):
        self.world, opening = world, read_game(game, tournament=True)
        opening.seats = "none"
        self.host = world.person("host", HostGoal(opening), address="")
        for name in names:
            self.returns(name)
        world.wait(1)

    def returns(self, name):
        self[name] = self.world.person(name)
        return self[name]

    def start(self):
        self.world.wait(1)
        self.host.press("start")
        self.world.wait(6)
        return self

    def restart(self):
        """Only the host comes back."""
        self.world.kill()
        for each in [*self.world.users]:
            each.close()
        self.world.wait(180)
        self.world.start()
        self.host = self.world.person("host", HostGoal(), address="")

    def wall(self):
        wall = self.world.person("wall", JoinGoal(watch=True, wall=True))
        self.world.wait(3)
        return wall

    @property
    def tournament(self):
        return self.host.client.room.tournament

    def points(self):
        self.world.wait(1)
        return {each.name: each.half_points / 2 for each in self.tournament.entrants}

    def pairs(self, pairings=None):
        pairings = self.tournament.rounds[-1] if pairings is None else pairings
        return [[self.tournament.entrants[seat].name for seat in each.seats] for each in pairings]

    def players(self):
        """Those of the first game, in order of seat."""
        return [self[name] for name in self.pairs()[0]]

    def mine(self, racer):
        """A mine that a racer has not yet opened."""
        table = racer.screen.table
        game = self.world.referee.tables.in_use[table.code].match.game
        return game.grid.name(
            min(e for e in game.mines if game.sweepers[table.seat].visible[e] == -1)
        )


def standings(person):
    """Won, drawn, lost, points and rating, by name."""
    answer = person.session.fetch(GetStandings(), Standings)
    person.world.settle()
    found = person.session.answers.latest
    assert answer.is_done
    return {e.name: (e.won, e.drawn, e.lost, e.points, e.rating) for e in found.results}
