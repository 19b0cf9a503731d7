"""Reading and writing positions and games as text.

A text is read whole or refused, and each guess that could change the position is said.

- `reader` takes any text to the first of `forms/` that recognises it, and gets back `Reading`s.
- `common/` has what the forms share. A board goes from `cells` to `boards`, and moves from `blocks`
  through `scanner` to `trees`. Each line that is neither goes to `titles`.
- `moves` and `arrays` read a `moves` argument and an array, and `arguments` whatever the API takes.
- `game_writer` and `link_writer` write.

Reading takes time in proportion to the text, so the patterns are bounded or possessive.
`python -m tests.benchmarks.reading` checks that.
"""
