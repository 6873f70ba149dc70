// Draws one graph as SVG. Its looks are attributes, so that a downloaded file keeps them.

import { Graph, layout } from "./vendor/dagre.esm.js";
import { button, download, el, svg } from "./dom.js";
import { FUNCTION_WORD, SIGNS } from "./graphs.js";

const FONT = "Inter, system-ui, sans-serif";
const LOOKS = {
  matched: { ink: "#1c2421", stroke: "#7b8782", fill: "#fff", dash: null, width: 1.2 },
  missing: { ink: "#b4400b", stroke: "#b4400b", fill: "#fff7ed", dash: "6 3", width: 1.8 },
  extra: { ink: "#1d4ed8", stroke: "#1d4ed8", fill: "#eff6ff", dash: "2 3", width: 2 },
};
const LINE = 16;
const LONGEST_LABEL = 40;
const SMALLEST_READABLE = 0.7;
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
const ruler = document.createElement("canvas").getContext("2d");

function label(text, status, size, weight = 400) {
  const shown = SIGNS[status] + (text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL)}…` : text);
  ruler.font = `${weight} ${size}px ${FONT}`;
  return { shown, status, size, weight, width: ruler.measureText(shown).width };
}

function write({ shown, status, size, weight }, x, y) {
  const looks = { "font-size": size, "font-weight": weight, fill: LOOKS[status].ink };
  return svg("text", { x, y, "text-anchor": "middle", ...looks }, shown);
}

/** Each node's distance from the top, so that the graph hangs from it whichever way arcs point. */
function depths({ nodes, edges }) {
  const neighbours = new Map([...nodes.values()].map((node) => [node, []]));
  for (const { source, target } of edges) {
    neighbours.get(source).push(target);
    neighbours.get(target).push(source);
  }
  const tops = [...nodes.values()].filter((node) => node.lines.some((line) => line.kind === "top"));
  const depth = new Map();
  for (const root of [...tops, ...nodes.values()]) {
    const queue = depth.has(root) ? [] : [root];
    if (queue.length) depth.set(root, 0);
    for (const node of queue) {
      for (const next of neighbours.get(node)) {
        if (!depth.has(next)) queue.push(next) && depth.set(next, depth.get(node) + 1);
      }
    }
  }
  return depth;
}

/** Function words go on the arc that they belong to, as a second line of its label. */
function arcsOf(edges) {
  const arcs = [];
  const isWord = (edge) => FUNCTION_WORD.test(edge.role);
  for (const edge of [...edges.filter((one) => !isWord(one)), ...edges.filter(isWord)]) {
    const [, word, ownRole] = edge.role.match(FUNCTION_WORD) ?? [];
    const text = label(word ?? edge.role, edge.status, 11.5);
    const host = word && arcs.find((arc) => arc.source === edge.source && arc.target === edge.target && arc.role === ownRole);
    if (host) host.labels.push(text);
    else arcs.push({ ...edge, labels: [text] });
  }
  return arcs;
}

function arrange(graph) {
  const depth = depths(graph);
  const wide = graph.nodes.size > 30;
  const plan = new Graph({ multigraph: true });
  plan.setGraph({ rankdir: wide ? "LR" : "TB", nodesep: 14, edgesep: 10, ranksep: 30, marginx: 14, marginy: 14 });
  const size = (labels, margin) => ({
    width: Math.max(...labels.map((one) => one.width)) + 2 * margin,
    height: LINE * labels.length + margin,
  });
  const keys = new Map([...depth.keys()].map((node, place) => [node, `n${place}`]));
  const boxes = [...keys].map(([node, key]) => {
    const lines = node.lines.some((line) => line.kind === "instance") ? node.lines : [{ text: node.name, status: "matched", kind: "instance" }, ...node.lines];
    const labels = lines.map(({ text, status, kind }) => (kind === "instance" ? label(text, status, 13.5, 600) : label(text, status, 11.5)));
    plan.setNode(key, { node, labels, ...size(labels, 11) });
    return plan.node(key);
  });
  const arcs = arcsOf(graph.edges).map((arc, place) => {
    const upward = depth.get(arc.source) > depth.get(arc.target);
    const ends = (upward ? [arc.target, arc.source] : [arc.source, arc.target]).map((node) => keys.get(node));
    plan.setEdge(...ends, { ...arc, upward, labelpos: "c", ...size(arc.labels, 2) }, `a${place}`);
    return plan.edge(...ends, `a${place}`);
  });
  layout(plan);
  return { boxes, arcs, width: Math.max(plan.graph().width, 1), height: Math.max(plan.graph().height, 1) };
}

function drawArc({ points, upward, status, labels, x, y, width: room, height }) {
  const { stroke, dash, width } = LOOKS[status];
  const way = upward ? points.toReversed() : points;
  const [before, tip] = way.slice(-2);
  const bends = way.slice(1, -1).map((point, place) => {
    const next = way[place + 2];
    const end = next === tip ? tip : { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 };
    return `Q${point.x} ${point.y} ${end.x} ${end.y}`;
  });
  const angle = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  return svg(
    "g",
    { class: `arc ${status}` },
    svg("path", { d: `M${way[0].x} ${way[0].y}${bends.join("")}L${tip.x} ${tip.y}`, fill: "none", stroke, "stroke-width": width, "stroke-dasharray": dash }),
    svg("path", { d: "M0 0L-8 3.6L-8 -3.6Z", fill: stroke, transform: `translate(${tip.x} ${tip.y}) rotate(${angle})` }),
    svg("rect", { x: x - room / 2, y: y - height / 2 + 2, width: room, height: height - 4, fill: "#fff" }),
    labels.map((text, line) => write(text, x, y + LINE * (line - (labels.length - 1) / 2) + 4)),
  );
}

function light(node, on) {
  for (const one of [node, node.partner]) one?.element.classList.toggle("lit", on);
  const partner = on && node.partner?.element;
  if (!partner) return;
  const canvas = partner.closest(".canvas");
  const [box, view] = [partner, canvas].map((element) => element.getBoundingClientRect());
  if (box.top < view.top || box.bottom > view.bottom) canvas.scrollTop += box.top - view.top - view.height / 2;
  if (box.left < view.left || box.right > view.right) canvas.scrollLeft += box.left - view.left - view.width / 2;
}

function drawNode({ node, labels, x, y, width, height }, place) {
  const look = LOOKS[node.status];
  const lines = node.lines.map(({ text, status }) => (status === "matched" ? text : `${text} (${status})`));
  const paired = node.partner ? `paired with ${node.partner.name} / ${node.partner.concept}` : "not paired";
  const top = y - height / 2;
  node.element = svg(
    "g",
    {
      class: `node ${node.status}`,
      role: "img",
      tabindex: place ? -1 : 0,
      onpointerenter: () => light(node, true),
      onpointerleave: () => light(node, false),
    },
    svg("title", {}, `${node.name} / ${lines.join(", ")}; ${paired}`),
    svg("rect", { x: x - width / 2, y: top, width, height, rx: 7, fill: look.fill, stroke: look.stroke, "stroke-width": look.width, "stroke-dasharray": look.dash }),
    labels.map((text, line) => write(text, x, top + 18 + LINE * line)),
  );
  node.element.addEventListener("focus", () => light(node, true));
  node.element.addEventListener("blur", () => light(node, false));
  return node.element;
}

/** The drawing, with its buttons. Tab enters it, and the arrow keys go from node to node. */
export function figure(title, graph) {
  const { boxes, arcs, width, height } = arrange(graph);
  const nodes = boxes.map(drawNode);
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width, height, "font-family": FONT, role: "group", "aria-label": title },
    svg("rect", { width, height, fill: "#fff" }),
    arcs.map(drawArc),
    nodes,
  );
  const onkeydown = (event) => {
    const next = nodes[nodes.indexOf(event.target) + STEPS[event.key]];
    if (!next) return;
    event.preventDefault();
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  };
  const canvas = el("div", { class: "canvas", onkeydown }, picture);
  let scale = 1;
  const zoom = (wanted) => {
    scale = Math.min(Math.max(wanted, 0.02), 3);
    picture.setAttribute("width", width * scale);
    picture.setAttribute("height", height * scale);
  };
  const across = () => (canvas.clientWidth - 2) / width;
  const fit = () => zoom(Math.min(across(), (0.73 * innerHeight) / height, 1.1));
  requestAnimationFrame(() => {
    zoom(Math.min(Math.max(across(), SMALLEST_READABLE), 1.1));
    const root = boxes[0] ?? { x: 0, y: 0 };
    canvas.scrollTo(root.x * scale - canvas.clientWidth / 2, root.y * scale - canvas.clientHeight / 2);
  });
  const save = () =>
    download(`${title.toLowerCase()}.svg`, new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" }));
  return el(
    "div",
    { class: "figure" },
    el(
      "div",
      { class: "toolbar" },
      el("h3", {}, title),
      button("−", () => zoom(scale / 1.3), { class: "push", "aria-label": `Zoom out of ${title}` }),
      button("+", () => zoom(scale * 1.3), { "aria-label": `Zoom in on ${title}` }),
      button("Fit", fit, { "aria-label": `Fit ${title}` }),
      button("SVG", save, { "aria-label": `Download ${title} as SVG` }),
    ),
    canvas,
  );
}
