"""The link to a referee, the screens, the plain client and bots. Imports protocol and engine."""
