"""The view of each kind of screen."""

from typing import Any

from linkcable.client.app.client_navigator import ClientNavigator
from linkcable.client.app.screen import ListScreen, Screen
from linkcable.client.app.screens.archive import PastScreen
from linkcable.client.app.screens.broken import BrokenScreen
from linkcable.client.app.screens.form import FormScreen
from linkcable.client.app.screens.lobby import LobbyScreen
from linkcable.client.app.screens.names import DeviceScreen
from linkcable.client.app.screens.past_tournaments import ResultsScreen
from linkcable.client.app.screens.practice import PracticeScreen
from linkcable.client.app.screens.replay import ReplayScreen
from linkcable.client.app.screens.season import CareerScreen
from linkcable.client.app.screens.table import TableScreen
from linkcable.client.app.screens.tournament import TournamentScreen
from linkcable.client.app.screens.wall import WallScreen
from linkcable.client.web.screens.archive import (
    BrokenView,
    CareerView,
    DeviceView,
    ListView,
    PastView,
    ResultsView,
)
from linkcable.client.web.screens.form import FormView
from linkcable.client.web.screens.lobby import LobbyView
from linkcable.client.web.screens.study import PracticeView, ReplayView
from linkcable.client.web.screens.table import TableView
from linkcable.client.web.screens.tournament import TournamentView
from linkcable.client.web.screens.view import View
from linkcable.client.web.screens.wall import WallView

VIEWS: dict[type[Screen], type[View[Any]]] = {
    TableScreen: TableView,
    LobbyScreen: LobbyView,
    TournamentScreen: TournamentView,
    WallScreen: WallView,
    FormScreen: FormView,
    ReplayScreen: ReplayView,
    PracticeScreen: PracticeView,
    PastScreen: PastView,
    CareerScreen: CareerView,
    ResultsScreen: ResultsView,
    DeviceScreen: DeviceView,
    BrokenScreen: BrokenView,
    ListScreen: ListView,
}


def view_of(screen: Screen, navigator: ClientNavigator) -> View[Any]:
    return next(view for kind, view in VIEWS.items() if isinstance(screen, kind))(screen, navigator)
