"""What people do about names: change one, claim one back, move to another device, or merge two."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from urllib.parse import quote
from zlib import crc32

from linkcable.client.app import wording
from linkcable.client.app.actions import Action, Menu, Step, confirm
from linkcable.client.app.client import AnyClient
from linkcable.client.app.navigator import Banner
from linkcable.client.app.screen import Context, ListScreen, Row, Screen
from linkcable.client.flows import Flow
from linkcable.engine.errors import Illegal
from linkcable.protocol.replies import Code, NameClaim
from linkcable.protocol.requests import ClaimName, GetCode, Merge, Rename, Settle

MERGING = "Their games, points and devices become one player's. This cannot be undone."


class DeviceScreen(ListScreen):
    name, title = "device", "Move to another device"

    def __init__(self, context: Context, client: AnyClient, code: Code) -> None:
        super().__init__(context)
        name, shown = client.session.name, f"{code.code[:4]} {code.code[4:]}"
        self.code = shown
        self.link = f"http://{client.addresses[0]}/me/{code.code}#{quote(name, safe='')}"
        self.advice = (
            f"Scan this on the other device. Or join there as {name}, choose yourself among the"
            f" people, and give this code. It works once, for {code.seconds // 60} minutes."
        )
        self.rows = [Row((self.advice,)), Row((self.link,)), Row((shown,))]

    @classmethod
    def fetch(cls, context: Context, client: AnyClient) -> Flow[Screen]:
        return cls(context, client, (yield from client.session.fetch(GetCode(), Code)))


def own_actions(context: Context, client: AnyClient) -> list[Action]:
    request, namesake = client.session.request, client.room.rights.namesake
    return [
        _claim(client),
        Action(
            "use_code",
            "I have a code",
            key="c",
            offered=namesake is not None,
            typed=lambda code: request(ClaimName(code=code)) if code.strip() else None,
            asks="The code on your other device",
            word="device-code",
            usage="CODE: become the player on your other device",
        ),
        Action(
            "rename_self",
            "change my name",
            key="r",
            offered=client.may("rename_self"),
            typed=lambda name: request(Rename(name)),
            asks="Your new name",
            word="name",
            usage="NAME: change your name, and stay the same player",
        ),
        Action(
            "device",
            "move to another device",
            partial(DeviceScreen.fetch, context, client),
            key="d",
            offered=client.may("move_device"),
            usage="get a code with which to go on at another device",
        ),
    ]


def host_actions(client: AnyClient, name: str) -> list[Action]:
    request, rights = client.session.request, client.room.rights
    may = client.may("keep_order") and name not in rights.protected

    def ask_to_merge(into: str) -> Menu:
        return confirm(f"merge {name} into {into}", partial(request, Merge(name, into)), MERGING)

    return [
        Action(
            "rename",
            "rename",
            key="r",
            group="organise",
            offered=may,
            subject=name,
            typed=lambda new: request(Rename(new, name)),
            asks=f"A new name for {name}",
        ),
        Action(
            "merge",
            "merge",
            key="i",
            group="organise",
            offered=may,
            subject=name,
            typed=ask_to_merge,
            asks=f"Who {name} really is",
        ),
    ]


def commands(client: AnyClient) -> list[Action]:
    """A host's, for someone who types both names."""
    request, may = client.session.request, client.may("keep_order")
    return [
        Action(
            "rename",
            "rename someone",
            offered=may,
            typed=lambda text: request(Rename(*reversed(_two_names(text, "to")))),
            usage="NAME to NEW: rename someone",
        ),
        Action(
            "merge",
            "merge two players",
            offered=may,
            typed=lambda text: request(Merge(*_two_names(text, "into"))),
            usage="NAME into NAME: make two players one, for good",
        ),
    ]


def banner(client: AnyClient, *, is_playing: bool) -> Banner | None:
    """For a host, the claims that wait. For "ann #2", whether they are ann."""
    rights = client.room.rights
    if rights.claims:
        return _claims_banner(client, rights.claims)
    if is_playing or not ((claim := _claim(client)).offered and rights.namesake):
        return None
    other = Action(
        "not_me",
        "no",
        partial(client.session.request, ClaimName(is_theirs=False)),
        key="n backspace",
        about="nothing",
        word="not-me",
        usage="stay who you are",
    )
    question = f"Are you the {rights.namesake.name} who has played here before?"
    return Banner(question, [claim, other]) if rights.namesake.claim == "unasked" else None


def _claim(client: AnyClient) -> Action:
    namesake = client.room.rights.namesake
    return Action(
        "thats_me",
        "that's me",
        partial(client.session.request, ClaimName()),
        key="y",
        offered=bool(namesake and namesake.is_absent and namesake.claim != "waiting"),
        about="nothing",
        word="me",
        usage="ask a host for the name that you had",
        primary=True,
    )


def _claims_banner(client: AnyClient, claims: Sequence[NameClaim]) -> Banner:
    """One key approves them all, but for a name that two people claim."""
    if len(claims) == 1:
        return Banner(_in_words(claims[0]), _answers(client, claims))
    claimants = Counter(each.name for each in claims)
    plain = [each for each in claims if claimants[each.name] == 1]
    choices = [
        Action(
            "claim",
            _in_words(e),
            partial(Menu, _in_words(e), _answers(client, [e])),
            subject=str(e.id),
        )
        for e in claims
    ]
    choose = Action(
        "claims",
        "one by one",
        partial(Menu, "Claims to a name", choices),
        key="-",
        about="nothing",
        usage="answer each claim",
    )
    if not plain:
        return Banner("Several people claim the same name.", [choose])
    approve = _answers(client, plain)[0]._replace(label="approve all")
    return Banner(
        f"Back on a new device: {wording.listed([e.name for e in plain])}.", [approve, choose]
    )


def _answers(client: AnyClient, claims: Sequence[NameClaim]) -> list[Action]:
    ids = [each.id for each in claims]
    subject = str(crc32(repr([(each.id, each.name) for each in claims]).encode()))

    def answer(id: str, key: str, *, approve: bool) -> Action:
        def send() -> Step:
            return client.session.request(Settle(ids, approve))

        usage = f"{id} the claim to a name"
        return Action(
            id, id, send, key, subject=subject, about="nothing", usage=usage, primary=approve
        )

    return [answer("approve", "+", approve=True), answer("refuse", "-", approve=False)]


def _in_words(claim: NameClaim) -> str:
    return f"{claim.claimant} claims to be {claim.name}."


def _two_names(text: str, word: str) -> tuple[str, str]:
    first, _, second = text.partition(f" {word} ")
    if not (first and second):
        raise Illegal(f'Give two names, with "{word}" between them.')
    return first, second
