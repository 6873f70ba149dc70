// A job's scores for each group of pairs.

import { amount, f1Of, hasScore, percent, range } from "../core/format.js";
import { html } from "../core/html.js";
import { approximationOf } from "../core/metrics.js";
import { Card } from "../widgets/basics.js";
import { Table, numberColumn, textColumn } from "../widgets/table.js";

function Mean({ by, mean: { f1, hill_climbing_f1: approximate }, metric }) {
  const beside = approximate == null ? "" : ` (${approximationOf(metric)}: ${percent(approximate)})`;
  return html`<p id="mean">Mean F1 over ${by.replace(/^::/, "")}: <b>${percent(f1)}</b>${beside}</p>`;
}

export function Breakdown({ breakdown: { by, groups, means }, metric }) {
  const figure = (name, cell) =>
    numberColumn(name, ({ scores }) => (hasScore(scores[metric].exact) ? cell(scores[metric]) : "–"));
  const columns = [
    textColumn("", ({ name }) => name ?? "(missing)"),
    numberColumn("Pairs", ({ size }) => amount(size)),
    groups.some(({ invalid }) => invalid) &&
      numberColumn("Scored nothing", ({ invalid }) => amount(invalid)),
    figure("F1", ({ exact }) => f1Of(exact)),
    groups[0].scores[metric].interval && figure("95% interval", ({ interval }) => range(interval)),
  ];
  return html`
    <div id="breakdown">
      <${Card} title="By ${by}">
        ${means?.[metric] && html`<${Mean} by=${by} mean=${means[metric]} metric=${metric} />`}
        <${Table} columns=${columns.filter(Boolean)} rows=${groups} />
      <//>
    </div>`;
}
