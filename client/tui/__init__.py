"""The full-screen client.

`terminal` talks to the terminal, `canvas` and `theme` make a picture, and `ui` runs screens. The
screens are in `screens`, the games' boards in `boards`, and `app` and `stay` lead between them.
"""
