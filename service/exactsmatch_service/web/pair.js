// The pair view: two graphs in, their scores and drawings out.

import { call } from "./api.js";
import { button, choice, el, loader, muted, problem, show } from "./dom.js";
import { figure } from "./drawing.js";
import { EXAMPLES } from "./examples.js";
import { graphsOf } from "./graphs.js";
import { anchoredSentence } from "./sentence.js";
import { mainMetric, tiles } from "./tiles.js";

const MOST_NODES_DRAWN = 1000;
const form = document.getElementById("pair-form");
const origin = document.getElementById("pair-origin");
const output = document.getElementById("pair-result");
const load = loader(output, explain);
const fields = form.elements;
let jobOptions = {};

function explain(error) {
  const field = error.line && fields[error.side];
  if (!field) return problem(error.message);
  const lines = field.value.split("\n");
  const characters = [...(lines[error.line - 1] ?? "")];
  const column = (error.column ?? 1) - 1;
  const before = characters.slice(0, column).join("");
  const offset = lines.slice(0, error.line - 1).reduce((sum, line) => sum + line.length + 1, before.length);
  field.setAttribute("aria-invalid", "true");
  field.focus();
  field.setSelectionRange(offset, offset + 1);
  const excerpt = [before.slice(-50), el("mark", {}, characters[column] ?? " "), characters.slice(column + 1, column + 50).join("")];
  const side = error.side === "pred" ? "Prediction" : "Gold";
  return problem(`${side}, line ${error.line}, column ${column + 1}: ${error.cause}`, el("pre", {}, excerpt));
}

/** Text, unless it is a JSON list of triples. */
function graphIn(field) {
  field.removeAttribute("aria-invalid");
  try {
    return /^\s*\[\s*\[/.test(field.value) ? JSON.parse(field.value) : field.value;
  } catch {
    return field.value;
  }
}

async function score(metric) {
  const lengths = fields.lengths.value === "" ? null : Number(fields.lengths.value);
  const body = { ...jobOptions, pred: graphIn(fields.pred), gold: graphIn(fields.gold), lengths, details: true };
  return view(await call("score", { body }), metric);
}

function view({ scores, sentence, repairs }, wanted) {
  let metric = wanted in scores ? wanted : mainMetric(scores);
  const [figures, drawings] = [el("div"), el("div", { class: "columns" })];
  const [words, signature] = [el("div"), el("p", { class: "signature" })];
  const climbing = el("input", { type: "checkbox", role: "switch", onchange: draw });

  function draw() {
    const { details, proof } = scores[metric];
    climbing.disabled = !details.hill_climbing;
    climbing.checked &&= !climbing.disabled;
    const graphs = graphsOf(climbing.checked ? details.hill_climbing : details.exact, proof === "counting");
    const drawable = Math.max(graphs.pred.nodes.size, graphs.gold.nodes.size) <= MOST_NODES_DRAWN;
    show(figures, tiles(scores[metric]));
    show(words, anchoredSentence(sentence, graphs) ?? el("q", {}, sentence));
    words.hidden = !words.textContent;
    show(drawings, drawable ? [figure("Prediction", graphs.pred), figure("Gold", graphs.gold)] : muted(`Graphs of more than ${MOST_NODES_DRAWN} nodes are not drawn.`));
    show(signature, scores[metric].signature);
  }

  draw();
  const controls = el(
    "div",
    { class: "toolbar" },
    choice("Metric", Object.keys(scores), metric, (chosen) => draw((metric = chosen))),
    el("label", { class: "inline" }, climbing, "Show hill-climbing's alignment"),
    el("span", { class: "legend push" }, el("span", {}, "matched"), el("span", { class: "extra" }, "+ extra"), el("span", { class: "missing" }, "− missing")),
  );
  const mended = repairs.map(({ line, message }) => muted(`Repaired line ${line}: ${message}`));
  return [figures, el("div", { class: "card" }, controls, mended, words, drawings, signature)];
}

function enter({ pred, gold, lengths, ...options }, from) {
  const text = (graph) => (Array.isArray(graph) ? `[${graph.map((triple) => JSON.stringify(triple)).join(",\n ")}]` : graph);
  [fields.pred.value, fields.gold.value, fields.lengths.value] = [text(pred), text(gold), lengths ?? ""];
  jobOptions = options;
  show(origin, from);
}

function openExample(example) {
  history.replaceState(null, "", "#pair");
  enter(example);
  load(() => score());
}

export function openPair(job, index, metric) {
  if (job) {
    show(output, muted("Scoring…"));
    load(async () => {
      const { id, request } = await call(`jobs/${job}/pairs/${index}`);
      enter(request, [el("a", { href: `#corpus/${job}` }, "← Corpus"), " ", el("b", {}, `Pair ${id ?? index}`)]);
      scrollTo(0, 0);
      return score(metric);
    });
  } else if (!fields.pred.value && !fields.gold.value) openExample(EXAMPLES["English AMR"]);
}

show(document.getElementById("examples"), Object.entries(EXAMPLES).map(([name, example]) => button(name, () => openExample(example))));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  load(() => score());
});
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
