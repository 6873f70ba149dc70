// Lays a dependency graph out as arcs over its sentence. See hanging.js for what a layout holds.

import { arcBlock, wordBlock } from "./text.js";

const [MARGIN, GAP, LEVEL_HEIGHT, CORNER] = [14, 12, 24, 7];
const ROOM_FOR_AN_END = 9;

/** Gives each end its `x` on its box, with longer arcs nearer the middle, so that they nest. */
function spreadEnds(box) {
  const leftwards = box.ends
    .filter((end) => end.reach <= 0)
    .sort((one, other) => other.reach - one.reach);
  const rightwards = box.ends
    .filter((end) => end.reach > 0)
    .sort((one, other) => other.reach - one.reach);
  const step = box.width / (box.ends.length + 1);
  [...leftwards, ...rightwards].forEach((end, place) => {
    end.x = box.x - box.width / 2 + step * (place + 1);
  });
}

/** Gives each arc the lowest `level` that is above all shorter arcs under it or under its label. */
function stack(arcs) {
  const placed = [];
  const lengthOf = ({ start, end }) => Math.abs(start.x - end.x);
  for (const arc of arcs.toSorted((one, other) => lengthOf(one) - lengthOf(other))) {
    arc.x = (arc.start.x + arc.end.x) / 2;
    arc.extent = Math.max(lengthOf(arc), arc.width) / 2;
    const under = placed.filter((other) => Math.abs(other.x - arc.x) < other.extent + arc.extent);
    arc.level = 1 + Math.max(0, ...under.map((other) => other.level));
    placed.push(arc);
  }
}

function drawnAbove(arc, base) {
  const [from, to, y] = [arc.start.x, arc.end.x, base - LEVEL_HEIGHT * arc.level];
  const turn = Math.sign(to - from) * Math.min(CORNER, Math.abs(to - from) / 2);
  const path =
    `M${from} ${base}V${y + CORNER}Q${from} ${y} ${from + turn} ${y}` +
    `H${to - turn}Q${to} ${y} ${to} ${y + CORNER}V${base}`;
  // A label that would hide its whole arc stands just above it.
  const lift = arc.width > Math.abs(to - from) - CORNER ? arc.height / 2 : 0;
  return { ...arc, y: y - lift, path, before: { x: to, y }, tip: { x: to, y: base } };
}

/** The words as boxes that are wide enough for their arcs' ends, and the arcs between them. */
function measured({ nodes, arcs }) {
  const boxes = nodes.map((node) => ({ part: node, ...wordBlock(node), ends: [] }));
  const places = new Map(nodes.map((node, place) => [node.name, place]));
  const placed = arcs.map((arc) => {
    const [source, target] = [places.get(arc.source), places.get(arc.target)];
    const [start, end] = [{ reach: target - source }, { reach: source - target }];
    boxes[source].ends.push(start);
    boxes[target].ends.push(end);
    return { part: arc, ...arcBlock(arc), start, end };
  });

  for (const box of boxes) box.width = Math.max(box.width, ROOM_FOR_AN_END * (box.ends.length + 1));
  return { boxes, placed };
}

function rowLayout({ boxes, placed }, columnWidths) {
  let left = MARGIN;
  boxes.forEach((box, place) => {
    box.x = left + columnWidths[place] / 2;
    left += columnWidths[place] + GAP;
    spreadEnds(box);
  });
  stack(placed);

  const base = MARGIN + LEVEL_HEIGHT * (0.5 + Math.max(0, ...placed.map((arc) => arc.level)));
  for (const box of boxes) box.y = base + box.height / 2;
  return {
    boxes,
    arcs: placed.map((arc) => drawnAbove(arc, base)),
    width: columnWidths.reduce((sum, width) => sum + width + GAP, 2 * MARGIN - GAP),
    height: base + Math.max(0, ...boxes.map((box) => box.height)) + MARGIN,
  };
}

/** Both sides have the same columns, so that a word stands above itself. */
export function rowLayouts(diagram) {
  const [pred, gold] = [measured(diagram.pred), measured(diagram.gold)];
  const columnWidths = Array.from(
    { length: Math.max(pred.boxes.length, gold.boxes.length) },
    (_, place) => Math.max(pred.boxes[place]?.width ?? 0, gold.boxes[place]?.width ?? 0),
  );
  return { pred: rowLayout(pred, columnWidths), gold: rowLayout(gold, columnWidths) };
}
