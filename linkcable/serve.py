"""The referee on its own."""

import logging
import socket
import sys

import trio

from linkcable import process
from linkcable.client.endpoint import Hosted
from linkcable.hosting import FolderReferees


def run_server(route: Hosted) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.INFO, stream=sys.stdout)
    log = logging.getLogger("linkcable")

    async def serve() -> None:
        folder = process.data_folder()
        async with FolderReferees(folder).run(route, socket.gethostname()) as venue:
            log.info("Serving at %s, with games kept in %s", venue.addresses[0], folder)
            log.info("Players can type: linkcable join %s", venue.addresses[0].typed)
            await trio.sleep_forever()

    process.allow_many_files()
    process.run(serve)
    log.info("Stopped. Unfinished games resume when this port is served again.")
