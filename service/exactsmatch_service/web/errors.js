// A job's error tables. Each count opens the sentences behind it.

import { call } from "./api.js";
import { amount, button, card, el, loader, muted, show, table } from "./dom.js";

const EXAMPLES = 20;
const ROWS_AT_FIRST = 12;
const TITLES = {
  arguments: "Arguments by role",
  predicates: "Predicates",
  spans: "Spans",
  confused: "Confused (gold → predicted)",
  spurious: "Spurious predicates",
  omitted: "Omitted predicates",
};

function errorTable(title, rows, sentences, linkTo) {
  const [body, behind] = [el("div"), el("div", { "aria-live": "polite" })];
  const outcomes = Object.keys(rows[0].counts);

  function count(row, outcome) {
    const indexes = row.pairs[outcome];
    const open = () => {
      const items = indexes.map((index) => el("li", {}, linkTo(index, sentences.get(index).id), " ", sentences.get(index).text));
      show(behind, el("h3", {}, `${row.name}, ${outcome}`, indexes.length === EXAMPLES && muted(` the first ${EXAMPLES} pairs`)), el("ul", {}, items));
      behind.scrollIntoView({ block: "nearest" });
    };
    const text = amount(row.counts[outcome]);
    return indexes?.length ? button(text, open, { class: "link", "aria-label": `${text} ${outcome} for ${row.name}: show the sentences` }) : text;
  }

  function list(shown) {
    const columns = ["", ...outcomes.map((outcome) => [outcomes.length > 1 ? outcome : "count", true])];
    const more = shown.length < rows.length && button(`Show all ${rows.length}`, () => list(rows), { class: "quiet" });
    show(body, table(columns, shown.map((row) => [row.name, ...outcomes.map((outcome) => count(row, outcome))])), more);
  }

  list(rows.slice(0, ROWS_AT_FIRST));
  return card(title, body, behind);
}

export function errorTables(job, metric, linkTo) {
  const tables = el("div", { class: "columns", id: "errors" }, card("Errors", muted("Sorting the errors…")));
  loader(tables)(async () => {
    const found = await call(`jobs/${job}/errors`, { query: { metric, examples: EXAMPLES } });
    const sentences = new Map(found.sentences.map((sentence) => [sentence.index, sentence]));
    return Object.entries(TITLES).map(([name, title]) => found[name].length > 0 && errorTable(title, found[name], sentences, linkTo));
  });
  return tables;
}
