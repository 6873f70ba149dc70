"""Maximum-weight bipartite matching by shortest augmenting paths, on sparse links."""

from typing import NamedTuple

from .memory import NONE, Ints, take

UNSEEN = (1 << 31) - 1


class Side(NamedTuple):
    """One side's nodes. The prices of a link's two nodes always cover its value."""

    start: Ints  # a node's links are link[start[node]:stop[node]]
    stop: Ints
    link: Ints
    node: Ints  # by link
    held: Ints  # by node: the link that it is matched along
    price: Ints


class Paths(NamedTuple):
    distance: Ints
    via: Ints
    reached: Ints


def new_side(heap: Ints, nodes: int, links: int, node: Ints) -> Side:
    return Side(
        take(heap, nodes + 1, 0),
        take(heap, nodes + 1, 0),
        take(heap, links, 0),
        node,
        take(heap, nodes, NONE),
        take(heap, nodes, 0),
    )


def new_paths(heap: Ints, nodes: int) -> Paths:
    return Paths(take(heap, nodes, UNSEEN), take(heap, nodes, 0), take(heap, nodes, 0))


def augment(root: int, near: Side, far: Side, value: Ints, paths: Paths) -> None:
    """Price the unmatched node `root`, and match it if that raises the matching's value."""
    distance, via, reached = paths
    near.price[root] = 0
    # The cheapest way found to end the path: at a free far node, or by freeing a near one.
    cost, free, freed = 0, NONE, root
    settled = count = 0
    node, base = root, 0
    while True:
        for position in range(near.start[node], near.stop[node]):
            link = near.link[position]
            target = far.node[link]
            length = base + far.price[target] - value[link]
            if length < cost and length < distance[target]:
                via[target] = link
                if far.held[target] == NONE:
                    cost, free = length, target
                    continue
                if distance[target] == UNSEEN:
                    reached[count] = target
                    count += 1
                distance[target] = length
        nearest, shortest = NONE, cost
        for position in range(settled, count):
            if distance[reached[position]] < shortest:
                nearest, shortest = position, distance[reached[position]]
        if nearest == NONE:
            break
        target = reached[nearest]
        reached[nearest], reached[settled] = reached[settled], target
        settled += 1
        node = near.node[far.held[target]]
        base = shortest + near.price[node]
        if base < cost:
            cost, free, freed = base, NONE, node
    near.price[root] = -cost
    for position in range(count):
        target = reached[position]
        if position < settled:
            far.price[target] += cost - distance[target]
            near.price[near.node[far.held[target]]] -= cost - distance[target]
        distance[target] = UNSEEN
    if free == NONE:
        if freed == root:
            return
        free = far.node[near.held[freed]]
        near.held[freed] = NONE
    while True:
        link = via[free]
        node = near.node[link]
        dropped = near.held[node]
        near.held[node] = far.held[free] = link
        if node == root:
            return
        free = far.node[dropped]
