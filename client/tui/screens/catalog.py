"""The view of each kind of screen. Each is imported when it is first needed, to start sooner."""

from importlib import import_module
from typing import Any, cast

from linkcable.client.app.screen import Screen
from linkcable.client.tui.screens.view import View

VIEWS = {
    "TitleScreen": "title.TitleView",
    "IntroScreen": "title.IntroView",
    "PasswordScreen": "title.PasswordView",
    "FormScreen": "form.FormView",
    "LobbyScreen": "lobby.LobbyView",
    "TournamentScreen": "tournament.TournamentView",
    "TableScreen": "table.TableView",
    "WallScreen": "wall.WallView",
    "ReplayScreen": "study.ReplayView",
    "PracticeScreen": "study.PracticeView",
    "CareerScreen": "season.CareerView",
    "ResultsScreen": "season.ResultsView",
    "DeviceScreen": "season.DeviceView",
    "ListScreen": "view.ListView",
}


def view_of(screen: Screen) -> View[Any]:
    kind = next(each.__name__ for each in type(screen).__mro__ if each.__name__ in VIEWS)
    module, _, name = VIEWS[kind].partition(".")
    return cast(View[Any], getattr(import_module(f"{__package__}.{module}"), name)(screen))
