// Lays a graph out in layers that hang from its top.
//
// A layout has a `width`, a `height`, `boxes` and `arcs`. Each of those is a block of text with the
// `part` of the graph that it shows, and its centre at `x` and `y`. An arc also has a `path`, and a
// `tip` that it reaches from the point `before`.

import { inLayers } from "./layers.js";
import { arcBlock, nodeBlock } from "./text.js";

const MOST_NODES_DOWNWARDS = 30;
const MOST_PARTS_WITHOUT_WORKER = 120;
const [LOOP_WIDTH, LOOP_HEIGHT] = [24, 26];

/** Each node's distance from the top, so that the graph hangs from it whichever way arcs point. */
function depths(nodes, arcs) {
  const neighbours = new Map(nodes.map((node) => [node.name, []]));
  for (const { source, target } of arcs) {
    neighbours.get(source).push(target);
    neighbours.get(target).push(source);
  }
  const tops = nodes.filter((node) => node.labels.some((label) => label.kind === "top"));
  const depth = new Map();
  for (const { name: root } of [...tops, ...nodes]) {
    if (depth.has(root)) continue;
    depth.set(root, 0);
    const queue = [root];
    for (const name of queue) {
      for (const next of neighbours.get(name)) {
        if (depth.has(next)) continue;
        depth.set(next, depth.get(name) + 1);
        queue.push(next);
      }
    }
  }
  return depth;
}

/** A document takes seconds, in which the page must still answer. */
function inWorker(problem, signal) {
  const worker = new Worker(new URL("./layers.js", import.meta.url), { type: "module" });
  signal.addEventListener("abort", () => worker.terminate());
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => reject(new Error("These graphs could not be laid out."));
    worker.postMessage(problem);
  }).finally(() => worker.terminate());
}

/** Where the line from a box's centre to `point` leaves the box. */
function onBorder(box, point) {
  const [across, down] = [point.x - box.x, point.y - box.y];
  const share = Math.min(box.width / 2 / Math.abs(across), box.height / 2 / Math.abs(down));
  return { x: box.x + share * across, y: box.y + share * down };
}

function curveThrough(points) {
  const [start, ...rest] = points;
  const bends = rest.slice(0, -1).map((point, place) => {
    const next = rest[place + 1];
    const end =
      next === rest.at(-1) ? next : { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 };
    return `Q${point.x} ${point.y} ${end.x} ${end.y}`;
  });
  return {
    path: `M${start.x} ${start.y}${bends.join("")}`,
    before: points.at(-2),
    tip: points.at(-1),
  };
}

const heightOfLoop = (loop) => Math.max(loop.height, LOOP_HEIGHT);
const heightOfLoops = (box) => box.loops.reduce((sum, loop) => sum + heightOfLoop(loop), 0);

/** dagre does not join a loop to its node, so loops are drawn here, down the right of their box. */
function placedLoops(box) {
  const right = box.x + box.width / 2;
  let top = box.y - heightOfLoops(box) / 2;
  return box.loops.map((loop) => {
    const y = top + heightOfLoop(loop) / 2;
    top += heightOfLoop(loop);
    const far = right + LOOP_WIDTH + 4;
    const [before, tip] = [
      { x: far, y: y + 14 },
      { x: right, y: y + 6 },
    ];
    const path = `M${right} ${y - 6}C${far} ${y - 14} ${before.x} ${before.y} ${tip.x} ${tip.y}`;
    return { ...loop, x: right + LOOP_WIDTH + loop.width / 2, y, path, before, tip };
  });
}

/** The room that a box takes with its loops. It stays in the middle, where arcs aim. */
function roomFor(box) {
  const beside = Math.max(0, ...box.loops.map((loop) => LOOP_WIDTH + loop.width));
  return { width: box.width + 2 * beside, height: box.height };
}

async function hangingLayout({ nodes, arcs }, signal) {
  if (!nodes.length) return { boxes: [], arcs: [], width: 1, height: 1 };
  const depth = depths(nodes, arcs);
  const byName = new Map(nodes.map((node) => [node.name, node]));
  const boxes = [...depth.keys()].map((name) => ({
    part: byName.get(name),
    ...nodeBlock(byName.get(name)),
    loops: [],
  }));
  const places = new Map(boxes.map((box, place) => [box.part.name, place]));

  // An order that ignores how a graph was written, so that both graphs are laid out alike.
  const orderOf = (arc) => `${arc.labels[0].text} ${byName.get(arc.target).labels[0].text}`;
  const collator = new Intl.Collator("en", { numeric: true });
  const links = [];
  for (const arc of arcs.toSorted((one, other) => collator.compare(orderOf(other), orderOf(one)))) {
    const block = { part: arc, ...arcBlock(arc) };
    if (arc.source === arc.target) boxes[places.get(arc.source)].loops.push(block);
    else links.push({ ...block, isUpward: depth.get(arc.source) > depth.get(arc.target) });
  }
  for (const box of boxes) box.height = Math.max(box.height, heightOfLoops(box));

  const edges = links.map(({ part, isUpward, width, height }) => {
    const [from, to] = (isUpward ? [part.target, part.source] : [part.source, part.target]).map(
      (name) => places.get(name),
    );
    return { from, to, width, height };
  });
  const problem = {
    nodes: boxes.map(roomFor),
    edges,
    direction: nodes.length > MOST_NODES_DOWNWARDS ? "LR" : "TB",
  };
  const isSmall = nodes.length + arcs.length <= MOST_PARTS_WITHOUT_WORKER;
  const solved = isSmall ? inLayers(problem) : await inWorker(problem, signal);

  solved.nodes.forEach(({ x, y }, place) => Object.assign(boxes[place], { x, y }));
  const placedLinks = solved.edges.map(({ from, to, points, x, y }, place) => {
    const bends = points.slice(1, -1);
    const way = [onBorder(boxes[from], bends[0]), ...bends, onBorder(boxes[to], bends.at(-1))];
    return {
      ...links[place],
      x,
      y,
      ...curveThrough(links[place].isUpward ? way.toReversed() : way),
    };
  });
  return {
    boxes,
    arcs: [...placedLinks, ...boxes.flatMap(placedLoops)],
    width: solved.width,
    height: solved.height,
  };
}

export async function hangingLayouts(diagram, signal) {
  const [pred, gold] = await Promise.all(
    [diagram.pred, diagram.gold].map((side) => hangingLayout(side, signal)),
  );
  return { pred, gold };
}
