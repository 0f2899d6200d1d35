"""Typed messages and their framing: bytes in, messages out. No sockets. Imports only engine."""
