// The boards of one metric. There is one for each signature, since only like scores can be ranked.

import { capitalised, f1Of, moment, percent, range } from "../core/format.js";
import { html } from "../core/html.js";
import { Card, Note } from "../widgets/basics.js";
import { Table, numberColumn, textColumn } from "../widgets/table.js";
import { Significance } from "./significance.js";

const [RANGE_WIDTH, RANGE_MARGIN] = [176, 5];

export const metricOf = (board) => board.settings.metric;

function keysThatDiffer(boards) {
  const all = boards.map((board) => board.settings);
  const keys = new Set(all.flatMap(Object.keys));
  return [...keys].filter((key) => all.some((settings) => settings[key] !== all[0][key]));
}

function rangeColumn(runs) {
  const low = Math.min(...runs.map((run) => run.interval.low));
  const high = Math.max(...runs.map((run) => run.interval.high));
  const x = (f1) =>
    RANGE_MARGIN + ((RANGE_WIDTH - 2 * RANGE_MARGIN) * (f1 - low)) / (high - low || 1);
  const cell = ({ interval, exact }) => html`
    <svg class="range" viewBox="0 0 ${RANGE_WIDTH} 20" aria-hidden="true">
      <path d="M${x(interval.low)} 10H${x(interval.high)}" stroke-width="2" />
      <circle cx=${x(exact.f1)} cy="10" r="3.5" />
    </svg>`;
  return { name: "", cell, class: "decoration" };
}

/** A signature leaves out a switch that is in its usual position. */
function valueIfAbsent(key, boards) {
  const given = boards.map((board) => board.settings[key]).find(Boolean);
  return { yes: "no", no: "yes" }[given] ?? "not set";
}

function Board({ reference, board, boards, differing, isStale }) {
  const { settings, ranked_by: rankedBy } = board;
  const own = differing.map((key) => `${key}: ${settings[key] ?? valueIfAbsent(key, boards)}`);
  const columns = [
    textColumn("Rank", (run) => run.rank ?? "not proven"),
    textColumn("Run", (run) => run.run),
    textColumn("Person", (run) => run.person),
    rankedBy && numberColumn(capitalised(rankedBy), (run) => html`<b>${percent(run.mean ?? run.exact.f1)}</b>`),
    numberColumn("F1", (run) => (rankedBy ? f1Of(run.exact) : html`<b>${f1Of(run.exact)}</b>`)),
    numberColumn("95% interval", (run) => range(run.interval)),
    rangeColumn(board.runs),
    textColumn("Submitted", (run) => moment(run.created)),
  ].filter(Boolean);
  return html`
    <${Card} class="card board" title=${own.length ? `${settings.metric} (${own.join(", ")})` : settings.metric}>
      <${Table} columns=${columns} rows=${board.runs} keyOf=${(run) => run.id} isStale=${isStale} />
      ${rankedBy && html`<${Note}>Runs are ranked by ${rankedBy}. Intervals and tests are for F1, from the summed counts.<//>`}
      ${board.runs.length > 1 && html`<${Significance} reference=${reference} metric=${settings.metric} runs=${board.runs} />`}
      <p class="signature">${board.signature}</p>
    <//>`;
}

export function Boards({ boards, ...shared }) {
  const differing = keysThatDiffer(boards);
  const draw = (board) => html`
    <${Board} key=${board.signature} board=${board} boards=${boards} differing=${differing}
      ...${shared} />`;
  return html`
    ${
      boards.length > 1 &&
      html`<p class="remark">
      These ${boards.length} boards differ in ${differing.join(", ")}, so their scores cannot be compared.
    </p>`
    }
    ${boards.map(draw)}`;
}
