"""Sockets: listening, announcing, and carrying frames between clients and the referee."""
