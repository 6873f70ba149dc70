// A Chinese AMR's sentence, with what each graph anchors to each word.

import { el, table } from "./dom.js";
import { FUNCTION_WORD, SIGNS } from "./graphs.js";

const MOST_WORDS = 500;
const wordsOf = (id) => [...id.matchAll(/x(\d+)/g)].map((found) => Number(found[1]));

function marks({ nodes, edges }) {
  const anchors = [...nodes.values()].flatMap((node) =>
    node.lines.filter((line) => line.kind === "anchor").map(({ target, status }) => ({ id: target, text: node.concept, status })),
  );
  const words = edges
    .filter((edge) => FUNCTION_WORD.test(edge.role))
    .map(({ role, status }) => {
      const [, word, arcRole] = role.match(FUNCTION_WORD);
      return { id: word.split("/")[0], text: `function word of ${arcRole}`, status };
    });
  return [...anchors, ...words].flatMap((mark) => wordsOf(mark.id).map((word) => ({ ...mark, word })));
}

/** Nothing, unless some node is anchored to a word. */
export function anchoredSentence(sentence, { pred, gold }) {
  const sides = [["Prediction", marks(pred)], ["Gold", marks(gold)]];
  const last = Math.max(0, ...sides.flatMap(([, found]) => found.map((mark) => mark.word)));
  if (!last) return null;
  const tokens = sentence.split(" ");
  const words = Array.from({ length: Math.min(Math.max(tokens.length, last), MOST_WORDS) }, (_, place) => place + 1);
  const cell = (found, word) =>
    found.filter((mark) => mark.word === word).map(({ text, status }) => el("div", { class: status }, SIGNS[status] + text));
  return table(
    ["", ...words.map((word) => el("span", {}, el("b", { lang: "zh" }, tokens[word - 1]), `x${word}`))],
    sides.map(([name, found]) => [name, ...words.map((word) => cell(found, word))]),
    { class: "sentence", "aria-label": "The sentence and its anchors" },
  );
}
