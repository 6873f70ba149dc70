// A layout as SVG. Its looks are attributes, so that a saved file keeps them.

import { html } from "../core/html.js";
import { LINE_HEIGHT, widthOf } from "./text.js";

/** A colour's name, and its value in the light theme. */
const ON_PAPER = {
  ink: "#1c2421",
  muted: "#5b6762",
  outline: "#7b8782",
  faint: "#c9d0cd",
  surface: "#ffffff",
  missing: "#b4400b",
  "missing-tint": "#fff7ed",
  extra: "#1d4ed8",
  "extra-tint": "#eff6ff",
};
export const forPaper = (name) => ON_PAPER[name];
export const forScreen = (name) => `var(--${name})`;

// Each status differs in more than its colour, for print and for the colour-blind.
const LOOKS = {
  matched: { name: "matched", ink: "ink", stroke: "outline", fill: "surface", width: 1.3 },
  extra: {
    name: "+ extra",
    ink: "extra",
    stroke: "extra",
    fill: "extra-tint",
    width: 2,
    dash: "2 3",
  },
  missing: {
    name: "− missing",
    ink: "missing",
    stroke: "missing",
    fill: "missing-tint",
    width: 1.8,
    dash: "6 3",
  },
  uncounted: {
    name: "not counted",
    ink: "muted",
    stroke: "faint",
    fill: "surface",
    width: 1,
    slant: "italic",
  },
};
const rounded = (number) => Math.round(100 * number) / 100;

const strokeOf = (status, colour) => ({
  stroke: colour(LOOKS[status].stroke),
  "stroke-width": LOOKS[status].width,
  "stroke-dasharray": LOOKS[status].dash,
});

export const rectangleOf = ({ x, y, width, height }, margin = 0) => ({
  x: rounded(x - width / 2 - margin),
  y: rounded(y - height / 2 - margin),
  width: rounded(width + 2 * margin),
  height: rounded(height + 2 * margin),
});

function textOf({ lines, x, y }, colour) {
  return lines.map(({ text, status, size, weight }, place) => {
    const look = LOOKS[status ?? "matched"];
    const baseline = y + LINE_HEIGHT * (place - (lines.length - 1) / 2) + 4.3;
    return html`
      <text class=${status} x=${rounded(x)} y=${rounded(baseline)} text-anchor="middle" font-size=${size}
        font-weight=${weight} font-style=${look.slant} fill=${colour(look.ink)}>${text}</text>`;
  });
}

const frameOf = (block, status, colour) =>
  html`<rect ...${rectangleOf(block)} rx="7" fill=${colour(LOOKS[status].fill)} ...${strokeOf(status, colour)} />`;

function boxOf(box, place, colour) {
  const status = box.part.labels[0]?.status ?? "matched"; // a bare name is drawn plain
  if (box.part.name == null) return html`<g class="word">${textOf(box, colour)}</g>`;
  return html`<g class="node ${status}" data-box=${place}>${frameOf(box, status, colour)}${textOf(box, colour)}</g>`;
}

function lineOf({ part, path, before, tip }, colour) {
  const { status } = part.labels[0];
  const angle = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  const transform = `translate(${rounded(tip.x)} ${rounded(tip.y)}) rotate(${rounded(angle)})`;
  return html`
    <g class="line">
      <path d=${path.replace(/\d+\.\d{3,}/g, rounded)} fill="none" ...${strokeOf(status, colour)} />
      <path d="M0 0L-8 3.6L-8 -3.6Z" fill=${colour(LOOKS[status].stroke)} transform=${transform} />
    </g>`;
}

const labelOf = (arc, colour) => html`
  <g class="arc ${arc.part.labels[0].status}">
    <rect ...${rectangleOf(arc)} fill=${colour("surface")} />${textOf(arc, colour)}
  </g>`;

/** `colour` is `forScreen` or `forPaper`. All lines come first, so that none runs through a label. */
export const pictureOf = ({ boxes, arcs }, colour) => html`
  <g>
    ${arcs.map((arc) => lineOf(arc, colour))}
    ${arcs.map((arc) => labelOf(arc, colour))}
    ${boxes.map((box, place) => boxOf(box, place, colour))}
  </g>`;

export function legendOf(colour) {
  const [size, height] = [11.5, 22];
  let width = 2;
  const keys = Object.entries(LOOKS).map(([status, { name }]) => {
    const own = widthOf(name, size) + 14;
    const block = {
      x: width + own / 2,
      y: height / 2,
      width: own,
      height: height - 3,
      lines: [{ text: name, status, size }],
    };
    width += own + 6;
    return html`<g>${frameOf(block, status, colour)}${textOf(block, colour)}</g>`;
  });
  return { picture: keys, width, height };
}
