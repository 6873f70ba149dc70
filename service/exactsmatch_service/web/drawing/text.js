// A label as lines of measured text, for a box or an arc.

import { shortened } from "../core/format.js";

// Its widths are the same on all systems, so that a saved figure looks as it does here.
export const FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";
export const LINE_HEIGHT = 16;
const [LARGE, SMALL] = [13.5, 11.5];
const SIGNS = { missing: "− ", extra: "+ " };
const [LONGEST_LINE, LONGEST_LABEL, LONGEST_QUOTATION] = [36, 1000, 28];
const LONGEST_LINK_LINE = 52;
const ruler = document.createElement("canvas").getContext("2d");

export const isDifference = ({ status }) => status in SIGNS;

export const signed = ({ text, status }) => (SIGNS[status] ?? "") + text;

export function widthOf(text, size, weight = 400) {
  ruler.font = `${weight} ${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

/** Lines that end after a space or a joining mark where they can. XML has no control characters. */
export function wrapped(text, longest) {
  const printable = shortened(text, LONGEST_LABEL).replace(
    /[\p{Cc}\p{Cs}\ufffe\uffff]/gu,
    "\ufffd",
  );
  const line = new RegExp(`.{1,${longest}}$|.{1,${longest - 1}}[ _|/+-]|.{${longest}}`, "gsu");
  return printable.match(line) ?? [""];
}

/** There is always room for a sign, so that what matched does not change the layout. */
function linesOf(text, status, size, weight, longest = LONGEST_LINE) {
  return wrapped(text, longest).map((line, place) => ({
    text: place ? line : signed({ text: line, status }),
    width: widthOf(`+ ${line}`, size, weight),
    status,
    size,
    weight,
  }));
}

const heading = (text, status) => linesOf(text, status, LARGE, 600);
const detail = ({ kind, text, status }) =>
  linesOf(text, status, SMALL, 400, kind === "link" ? LONGEST_LINK_LINE : LONGEST_LINE);

function blockOf(lines, margin) {
  const widest = lines.reduce((most, line) => Math.max(most, line.width), 0);
  return { lines, width: widest + 2 * margin, height: LINE_HEIGHT * lines.length + margin };
}

export const conceptOf = (node) => node.labels[0].text || `node ${node.name}`;

/** A node under its concept, with its span and the words in it. */
export function nodeBlock(node) {
  const [concept, ...others] = node.labels;
  const withWords = ({ kind, text, status }) => ({
    kind,
    text: kind === "anchor" ? `⟨${text}⟩ ${shortened(node.words, LONGEST_QUOTATION)}`.trim() : text,
    status,
  });
  return blockOf(
    [...heading(conceptOf(node), concept.status), ...others.map(withWords).flatMap(detail)],
    8,
  );
}

/** A node as its word, where its place in the row says all that its span would. */
export function wordBlock(node) {
  const isTelling = ({ kind, text, status }) =>
    kind === "concept"
      ? isDifference({ status }) || text !== node.words.toLowerCase()
      : kind !== "anchor" || isDifference({ status });
  const word = heading(
    node.words || "(no word)",
    node.name != null && node.words ? null : "uncounted",
  );
  return blockOf([...word, ...node.labels.filter(isTelling).flatMap(detail)], 6);
}

const withoutBareColon = (label) => (label.text === ":" ? { ...label, text: "" } : label);

export const arcBlock = (arc) => blockOf(arc.labels.map(withoutBareColon).flatMap(detail), 0);
