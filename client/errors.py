"""The one error that a link to a referee raises."""

from linkcable.engine.errors import Refusal


class LinkError(Refusal):
    """There is no link, for the reason in the text. `cause` is a goodbye's, or "lost"."""

    def __init__(self, reason: str, cause: str = "lost", server: str = "") -> None:
        super().__init__(reason)
        self.cause, self.server = cause, server

    @property
    def may_pass(self) -> bool:
        return self.cause in ("lost", "busy", "closing")


def nonsense() -> LinkError:
    return LinkError("That is not a working linkcable host: check the address.", "broken")
