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
    """Dijkstra's search over the far side's nodes."""

    distance: Ints
    via: Ints
    settled: Ints
    queue: Ints  # a binary heap of nodes, nearest first
    place: Ints  # by node: where it is in the queue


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
    return Paths(
        take(heap, nodes, UNSEEN),
        take(heap, nodes, 0),
        take(heap, nodes, 0),
        take(heap, nodes, 0),
        take(heap, nodes, 0),
    )


def rise(paths: Paths, node: int, place: int) -> None:
    """Put `node` in the queue at `place`, or as far above as its distance deserves."""
    while place > 0 and paths.distance[paths.queue[(place - 1) >> 1]] > paths.distance[node]:
        parent = paths.queue[(place - 1) >> 1]
        paths.queue[place], paths.place[parent] = parent, place
        place = (place - 1) >> 1
    paths.queue[place], paths.place[node] = node, place


def remove_nearest(paths: Paths, remaining: int) -> None:
    distance, queue = paths.distance, paths.queue
    place, child = 0, 1
    while child < remaining:
        child += child + 1 < remaining and distance[queue[child + 1]] < distance[queue[child]]
        queue[place], paths.place[queue[child]] = queue[child], place
        place, child = child, 2 * child + 1
    rise(paths, queue[remaining], place)


def augment(root: int, near: Side, far: Side, value: Ints, paths: Paths) -> None:
    """Price the unmatched node `root`, and match it if that raises the matching's value."""
    distance, via, queue = paths.distance, paths.via, paths.queue
    # The cheapest way found to end the path: at a free far node, or by freeing a near one.
    cost, free, freed = 0, NONE, root
    settled = queued = 0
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
                    paths.place[target] = queued
                    queued += 1
                distance[target] = length
                rise(paths, target, paths.place[target])
        if queued == 0 or distance[queue[0]] >= cost:
            break
        target = paths.settled[settled] = queue[0]
        settled, queued = settled + 1, queued - 1
        remove_nearest(paths, queued)
        node = near.node[far.held[target]]
        base = distance[target] + near.price[node]
        if base < cost:
            cost, free, freed = base, NONE, node
    near.price[root] = -cost
    for position in range(settled):
        target = paths.settled[position]
        far.price[target] += cost - distance[target]
        near.price[near.node[far.held[target]]] -= cost - distance[target]
        distance[target] = UNSEEN
    for position in range(queued):
        distance[queue[position]] = UNSEEN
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
