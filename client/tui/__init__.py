"""The full-screen client.

`terminal` talks to the terminal, `canvas` and `theme` make a picture, and `ui` runs a navigator.
`screens` draws its screens and `boards` the games' boards. `app` starts what a command asks for.
"""
