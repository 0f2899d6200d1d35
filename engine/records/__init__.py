"""Games as text: PDN for Checkers, and the same tags-then-moves shape for every other game.

`syntax` cuts a text into sheets of tags and steps, `reader` referees each sheet, and `writer` goes
the other way. `tags` says what the tags mean, and `dialects` holds what is particular to one game.
`notes` keeps what a file says besides the game itself.
"""
