// The exact and the hill-climbing score, side by side.

import { amount, el, muted, percent } from "./dom.js";

const PROOFS = {
  bound: "a bound",
  branching: "branching on a bound",
  ortools: "OR-tools",
  pulp: "PuLP",
  counting: "counting, with nothing to search",
};

export const range = ({ low, high }) => `${percent(low)} to ${percent(high)}`;

const badge = (text, warning) => el("span", { class: warning ? "badge warning" : "badge" }, text);
const triples = (count) => `${amount(count)} triple${count === 1 ? "" : "s"}`;

function tile(kind, title, mark, { precision, recall, f1 }, ...notes) {
  return el(
    "div",
    { class: `card tile ${kind}` },
    el("h2", {}, title, mark),
    el("strong", {}, percent(f1)),
    muted(`Precision ${percent(precision)}, recall ${percent(recall)}`),
    notes.map((note) => note && muted(note)),
  );
}

export function tiles({ exact, hill_climbing: climbing, gap, proof, intervals }) {
  if (!exact.pred_total && !exact.gold_total) return el("p", { role: "status" }, "No score: neither side has anything to count.");
  const counts = `${amount(exact.matched)} matched, of ${amount(exact.pred_total)} predicted and ${amount(exact.gold_total)} gold`;
  const status = exact.optimal ? `proven${proof ? ` by ${PROOFS[proof]}` : " optimal"}` : `not proven: at most ${triples(exact.upper_bound)}`;
  return el(
    "div",
    { class: "tiles", role: "status" },
    tile("exact", exact.optimal ? "Exact F1" : "Best F1 found", badge(status, !exact.optimal), exact, counts, intervals && `95% interval ${range(intervals.f1)}`),
    climbing &&
      tile(
        "climbing",
        "Hill-climbing F1",
        badge(gap ? `missed ${triples(gap)}` : "found as much", gap),
        climbing,
        `${amount(climbing.matched)} matched${climbing.complete ? "" : ", cut short by the time limit"}`,
      ),
  );
}

/** The metric to show first. */
export const mainMetric = (scores) => ("align-smatch-camrp" in scores ? "align-smatch-camrp" : Object.keys(scores)[0]);
