// How many of a job's pairs have each F1.

import { amount, counted } from "../core/format.js";
import { html } from "../core/html.js";
import { approximationOf, factsOf } from "../core/metrics.js";
import { useGet } from "../core/resource.js";
import { Card, Loaded, Note } from "../widgets/basics.js";

const [WIDTH, HEIGHT, MARGIN, BASE] = [520, 190, 12, 168];
const TICKS = [0, 20, 40, 60, 80, 100];

const xOf = (f1) => MARGIN + ((WIDTH - 2 * MARGIN) * f1) / 100;

function chartOf(counts) {
  const step = 100 / counts.length;
  const tallest = Math.max(1, ...counts);
  const bars = counts.map((count, place) => {
    const [low, high] = [place * step, (place + 1) * step];
    const height = count && Math.max((count / tallest) * (BASE - 18), 1);
    return html`
      <rect x=${xOf(low) + 1} y=${BASE - height} width=${xOf(high) - xOf(low) - 2} height=${height} rx="2">
        <title>F1 ${low} to ${high}: ${counted(count, "pair")}</title>
      </rect>
      <text x=${xOf(low + step / 2)} y=${BASE - 4 - height} font-size="9">
        ${count > 0 && count.toLocaleString("en", { notation: "compact" })}
      </text>`;
  });
  return html`
    <svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img"
      aria-label="Pairs by F1, in steps of ${step}: ${counts.join(", ")}">
      ${bars}${TICKS.map((f1) => html`<text x=${xOf(f1)} y=${HEIGHT - 6}>${f1}</text>`)}
    </svg>`;
}

export function Histogram({ job, metric }) {
  const histogram = useGet(`jobs/${job.id}/histogram`, { metric });
  const hasClimbed = Boolean(job.result.scores[metric].hill_climbing) && !factsOf(metric).base;
  const draw = ({ counts, missed_by_hill_climbing: missed }) => html`
    ${chartOf(counts)}
    ${hasClimbed && html`<${Note}>The ${approximationOf(metric)} alignment missed the optimum of ${amount(missed)} of them.<//>`}`;
  return html`<${Card} title="Pairs by F1"><${Loaded} resource=${histogram}>${draw}<//><//>`;
}
