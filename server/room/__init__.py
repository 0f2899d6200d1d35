"""The people who are connected: the lobby, their rights, moderation and walls."""
