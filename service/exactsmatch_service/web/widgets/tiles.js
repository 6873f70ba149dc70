// The exact and the hill-climbing score, side by side.

import { amount, counted, f1Of, hasScore, percent, range } from "../core/format.js";
import { html } from "../core/html.js";
import { approximationOf, factsOf, metricAmong } from "../core/metrics.js";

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

/** Under another metric's alignment, an approximate score can be the higher one. */
function gapText(metric, gap) {
  if (!gap) return "found as much";
  if (factsOf(metric).base) return `${amount(Math.abs(gap))} ${gap > 0 ? "less" : "more"} matched`;
  return `missed ${counted(gap, "triple")}`;
}

export function Tiles({ metric, score }) {
  const { exact, hill_climbing: climbing, gap, intervals } = score;
  const { base } = factsOf(metric);
  if (!hasScore(exact)) {
    return html`<p role="status">No score under ${metric}: neither side has anything to count.</p>`;
  }
  return html`
    <div class="tiles" role="status">
      <${Tile}
        kind="exact"
        title="${metric}: ${exact.optimal ? "exact F1" : "best F1 found"}"
        badge=${base && exact.optimal ? "alignment proven" : proofText(score)}
        isWarning=${!exact.optimal}
        figures=${exact}
        notes=${[
          countsText(exact, exact),
          base && `Under the best alignment for ${base}`,
          intervals && `95% interval ${range(intervals.f1)}`,
        ]}
      />
      ${
        climbing &&
        html`
        <${Tile}
          kind="climbing"
          title="${metric}: ${approximationOf(metric)} F1"
          badge=${gapText(metric, gap)}
          isWarning=${gap > 0 && !base}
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
