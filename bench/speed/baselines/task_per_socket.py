"""linkcable as it runs where there is no epoll: one Trio task waits on each socket."""

from linkcable.cli import main
from linkcable.server.net import service, transport

service.BestPoller = transport.Poller
main()
