"""How both searches count their nodes, and learn that they must end."""

from .jit import inline
from .memory import load, load_fresh, store
from .workspace import NODE_LIMIT, NODES, STOP


@inline
def count_node(space: int) -> int:
    nodes = load(space, NODES) + 1
    store(space, NODES, nodes)
    return nodes


@inline
def must_stop(space: int) -> bool:
    return load(space, NODES) > load(space, NODE_LIMIT) or load_fresh(space + 8 * STOP) != 0
