"""Maximum-weight bipartite matching by shortest augmenting paths (Jonker and Volgenant, 1987).

The graph is sparse, and a node may stay unmatched. Its edges are called *links*.
"""

from typing import NamedTuple

from .memory import NONE, Ints, allocate, reserve

UNSEEN = (1 << 31) - 1


class MatchingSide(NamedTuple):
    """One side's nodes. The dual prices of a link's two nodes add up to at least its value.

    A node's list repeats what the search reads of each link. Looking that up by link would miss
    the processor's cache on a long document, and take most of the time.
    """

    start: Ints  # by node: its list has the positions from start[node] up to stop[node]
    stop: Ints
    link: Ints  # by position
    far_node: Ints  # by position: the link's node on the other side
    value: Ints  # by position
    node: Ints  # by link: its node on this side
    matched: Ints  # by node: the link that it is matched along, or NONE
    price: Ints  # by node


class Paths(NamedTuple):
    """Scratch tables for Dijkstra's search over the far side's nodes."""

    distance: Ints  # by node: UNSEEN between searches
    via: Ints  # by node: the link that it was reached along
    settled: Ints  # the nodes whose distance is final
    queue: Ints  # a binary heap of nodes, nearest first
    heap_index: Ints  # by node: where it is in the queue


def new_side(arena: Ints, nodes: int, links: int, node: Ints) -> MatchingSide:
    """Allocate a side with nothing matched. `node` has each link's node on it."""
    return MatchingSide(
        start=allocate(arena, nodes + 1, 0),
        stop=allocate(arena, nodes + 1, 0),
        link=reserve(arena, links),
        far_node=reserve(arena, links),
        value=reserve(arena, links),
        node=node,
        matched=allocate(arena, nodes, NONE),
        price=allocate(arena, nodes, 0),
    )


def write_link(side: MatchingSide, position: int, link: int, far_node: int, value: int) -> None:
    """Put a link at a position in its node's list."""
    side.link[position], side.far_node[position], side.value[position] = link, far_node, value


def revalue_link(side: MatchingSide, link: int, value: int) -> None:
    """Change the value of a link that is in its node's list."""
    position = side.start[side.node[link]]
    while side.link[position] != link:
        position += 1
    side.value[position] = value


def new_paths(arena: Ints, nodes: int) -> Paths:
    """Allocate a search over up to `nodes` nodes."""
    return Paths(
        distance=allocate(arena, nodes, UNSEEN),
        via=allocate(arena, nodes, 0),
        settled=allocate(arena, nodes, 0),
        queue=allocate(arena, nodes, 0),
        heap_index=allocate(arena, nodes, 0),
    )


def sift_up(paths: Paths, node: int, heap_index: int) -> None:
    """Put `node` in the queue at `heap_index`, or as far above as its distance deserves."""
    while (
        heap_index > 0 and paths.distance[paths.queue[(heap_index - 1) >> 1]] > paths.distance[node]
    ):
        parent = paths.queue[(heap_index - 1) >> 1]
        paths.queue[heap_index], paths.heap_index[parent] = parent, heap_index
        heap_index = (heap_index - 1) >> 1
    paths.queue[heap_index], paths.heap_index[node] = node, heap_index


def remove_nearest(paths: Paths, remaining: int) -> None:
    """Take the first node off the queue, which leaves `remaining` nodes in it."""
    distance, queue = paths.distance, paths.queue
    heap_index, child = 0, 1
    while child < remaining:
        child += child + 1 < remaining and distance[queue[child + 1]] < distance[queue[child]]
        queue[heap_index], paths.heap_index[queue[child]] = queue[child], heap_index
        heap_index, child = child, 2 * child + 1
    sift_up(paths, queue[remaining], heap_index)


def augment(root: int, near: MatchingSide, far: MatchingSide, paths: Paths) -> None:
    """Price the unmatched node `root`, and match it if that raises the matching's value.

    `root` is on the `near` side.
    """
    distance, via, queue = paths.distance, paths.via, paths.queue
    # The cheapest way found to end the path: at a free far node, or by freeing a near one.
    cost, free, freed = 0, NONE, root
    settled = queued = 0
    node, base = root, 0
    while True:
        for position in range(near.start[node], near.stop[node]):
            target = near.far_node[position]
            length = base + far.price[target] - near.value[position]
            if length < cost and length < distance[target]:
                via[target] = near.link[position]
                if far.matched[target] == NONE:
                    cost, free = length, target
                    continue
                if distance[target] == UNSEEN:
                    paths.heap_index[target] = queued
                    queued += 1
                distance[target] = length
                sift_up(paths, target, paths.heap_index[target])
        if queued == 0 or distance[queue[0]] >= cost:
            break
        target = paths.settled[settled] = queue[0]
        settled, queued = settled + 1, queued - 1
        remove_nearest(paths, queued)
        node = near.node[far.matched[target]]
        base = distance[target] + near.price[node]
        if base < cost:
            cost, free, freed = base, NONE, node
    near.price[root] = -cost
    for position in range(settled):
        target = paths.settled[position]
        far.price[target] += cost - distance[target]
        near.price[near.node[far.matched[target]]] -= cost - distance[target]
        distance[target] = UNSEEN
    for position in range(queued):
        distance[queue[position]] = UNSEEN
    if free == NONE:
        if freed == root:
            return
        free = far.node[near.matched[freed]]
        near.matched[freed] = NONE
    while True:
        link = via[free]
        node = near.node[link]
        dropped = near.matched[node]
        near.matched[node] = far.matched[free] = link
        if node == root:
            return
        free = far.node[dropped]
