"""Looking for a host to join."""

from linkcable.client.discovery import Finder
from linkcable.client.profile import Profile
from linkcable.client.tasks import background
from linkcable.client.tui.screens.archive import ListScreen
from linkcable.client.tui.ui import UI, Binding
from linkcable.client.tui.widgets import Prompt
from linkcable.protocol.address import Address


async def find_host(ui: UI, profile: Profile) -> Address | None:
    """If just one is found, it is joined without asking."""
    screen: ListScreen[Address] = ListScreen(
        ui, "Games on your network", "Looking... If nothing turns up, press a to type the address."
    )
    screen.status = "Hosts on your network appear here as they are found."
    addresses: list[Address] = []

    def relist() -> None:
        found = {host.address: host.about for host in finder.hosts}
        recent = dict.fromkeys(profile.settings.recent, "used lately, not answering")
        listed = found | {each: about for each, about in recent.items() if each not in found}
        addresses[:] = listed
        screen.rows = [[address.short, about] for address, about in listed.items()]
        ui.refresh()

    async def type_address() -> None:
        if text := await ui.show(Prompt(ui, "The address on the host's screen")):
            screen.close(Address.read(text))

    finder = Finder(profile, relist)
    screen.pick = lambda index: screen.close(addresses[index])
    screen.extra = [Binding("a", "type an address", type_address)]

    async def join_the_only_one() -> None:
        hosts = await finder.settled()
        if len(hosts) == 1 and ui.top is screen:
            screen.close(hosts[0].address)

    async with background() as nursery:
        nursery.start_soon(finder.run)
        nursery.start_soon(join_the_only_one)
        return await ui.show(screen)
