"""Games for the tests of replays and pages."""

import random

import tiltfour_widget as t4

ANNOTATED = """[Coral "Ada"]
[Gold "Robo"]
[Event "Club night"]

{A short game.} 1. 4 4 2. 5 3 (2... 6 {The other side, which leaves Coral free to build on the
left. It takes several lines to say so.} 3. 3) (2... 1) 3. L {It turns.} 7 4. 6 5 5. 6 5 6. 1 5
7. 2 5"""
MAIN_LINE = "4453L765651525"
HOSTILE = "</script><!--<script><img src=x onerror=alert(1)> $x$ & \"' {0} \\ é😀 \ud83d"
HOSTILE_AS_SHOWN = HOSTILE.replace("\ud83d", "\N{REPLACEMENT CHARACTER}")


def hostile():
    game = t4.Game("44", tags={"Coral": HOSTILE, "Event": HOSTILE})
    game.root.comment = HOSTILE
    return game


def ordinary():
    """40 moves with both tilts, and a comment on every fifth."""
    game, rng = t4.Game(tags={"Coral": "Ada", "Gold": "Robo"}), random.Random(1)
    node = game.root
    for ply in range(1, 41):
        quiet = [move for move in node.position.legal_moves if not node.position.play(move).outcome]
        node = node.play(rng.choice(quiet))
        if ply % 5 == 0:
            node.comment = f"After {node.moves}, {node.position.caption()}, and must take care."
    return game


def large():
    """A tree of 1,000 nodes."""
    game, rng = ordinary(), random.Random(1)
    nodes = {"": game.root}
    for move in game.moves:
        node = [*nodes.values()][-1].play(move)
        nodes[node.moves] = node
    while len(nodes) < 1000:
        node = rng.choice([*nodes.values()])
        if moves := node.position.legal_moves:
            node = node.play(rng.choice(moves))
            nodes[node.moves] = node
    return game
