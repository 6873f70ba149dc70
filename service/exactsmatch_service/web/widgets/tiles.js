// The exact and the hill-climbing score, side by side.

import { amount, counted, f1Of, hasScore, percent, range } from "../core/format.js";
import { html } from "../core/html.js";
import { metricAmong } from "../core/metrics.js";

const PROOFS = {
  bound: "a bound",
  branching: "branching on a bound",
  ortools: "OR-tools",
  pulp: "PuLP",
  counting: "counting",
};

export function proofText({ exact, proof }) {
  if (!exact.optimal) return `not proven: at most ${counted(exact.upper_bound, "triple")}`;
  return proof ? `proven by ${PROOFS[proof]}` : "proven optimal";
}

export const countsText = ({ matched }, { pred_total: pred, gold_total: gold }) =>
  `${amount(matched)} matched, of ${amount(pred)} predicted and ${amount(gold)} gold`;

const Tile = ({ kind, title, badge, isWarning, figures, notes }) => html`
  <div class="card tile ${kind}">
    <h2>${title} <span class=${isWarning ? "badge warning" : "badge"}>${badge}</span></h2>
    <strong>${percent(figures.f1)}</strong>
    <span class="muted">Precision ${percent(figures.precision)}, recall ${percent(figures.recall)}</span>
    ${notes.map((note) => note && html`<span class="muted">${note}</span>`)}
  </div>`;

export function Tiles({ metric, score }) {
  const { exact, hill_climbing: climbing, gap, intervals } = score;
  if (!hasScore(exact)) {
    return html`<p role="status">No score under ${metric}: neither side has anything to count.</p>`;
  }
  return html`
    <div class="tiles" role="status">
      <${Tile}
        kind="exact"
        title="${metric}: ${exact.optimal ? "exact F1" : "best F1 found"}"
        badge=${proofText(score)}
        isWarning=${!exact.optimal}
        figures=${exact}
        notes=${[countsText(exact, exact), intervals && `95% interval ${range(intervals.f1)}`]}
      />
      ${
        climbing &&
        html`
        <${Tile}
          kind="climbing"
          title="${metric}: hill-climbing F1"
          badge=${gap ? `missed ${counted(gap, "triple")}` : "found as much"}
          isWarning=${gap > 0}
          figures=${climbing}
          notes=${[`${amount(climbing.matched)} matched`, !climbing.complete && "Cut short by the time limit"]}
        />`
      }
    </div>`;
}

/** For a row of a list, from the `scores` of a job or a submission. */
export function mainScoreOf({ scores }) {
  const metric = metricAmong(Object.keys(scores));
  return metric && html`<b>${f1Of(scores[metric])}</b> <span class="muted">${metric}</span>`;
}
