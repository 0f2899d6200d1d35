"""Finding hosts on this machine and on the LAN."""
