// A Chinese AMR's sentence, with what each graph anchors to each word.

import { html } from "../core/html.js";
import { isDifference, signed } from "../drawing/text.js";
import { Table, textColumn } from "../widgets/table.js";
import { SIDES } from "../core/sides.js";

const MOST_WORDS = 500;

/** A concept at a word has matched only if neither it nor its anchor differs. */
function anchoredConcept({ labels: [concept, ...others] }) {
  const anchor = others.find((label) => label.kind === "anchor");
  const { status } = anchor && isDifference(anchor) ? anchor : concept;
  return { text: concept.text, status, words: anchor?.word_numbers ?? [] };
}

const functionWords = ({ labels: [role, ...words] }) =>
  words.map(({ status, word_numbers: numbers }) => ({
    text: `function word of ${role.text}`,
    status,
    words: numbers,
  }));

const marksOf = ({ nodes, arcs }) => [
  ...nodes.filter((node) => node.name != null).map(anchoredConcept),
  ...arcs.flatMap(functionWords),
];

const lastWordOf = ({ pred, gold }) =>
  Math.max(0, ...[pred, gold].flatMap(marksOf).flatMap((mark) => mark.words));

export const hasAnchoredWords = (diagram) => lastWordOf(diagram) > 0;

export function AnchoredSentence({ tokens, diagram }) {
  const length = Math.min(Math.max(tokens.length, lastWordOf(diagram)), MOST_WORDS);
  const rows = Object.entries(SIDES).map(([side, name]) => ({
    name,
    marks: marksOf(diagram[side]),
  }));
  const wordColumn = (_, place) => ({
    heading: html`<b lang="zh">${tokens[place]}</b>x${place + 1}`,
    cell: ({ marks }) =>
      marks
        .filter((mark) => mark.words.includes(place + 1))
        .map((mark) => html`<div class=${mark.status}>${signed(mark)}</div>`),
  });
  const columns = [textColumn("", (row) => row.name), ...Array.from({ length }, wordColumn)];
  return html`
    <${Table} fits class="sentence" aria-label="The sentence and its anchors" columns=${columns} rows=${rows} />`;
}
