"""One table: who sits there, the game, offers, pauses, and what everyone is told."""
