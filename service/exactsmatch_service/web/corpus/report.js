// A finished job: its totals and what was wrong with its input, and then its pairs and errors.

import { addressOf, setSteps } from "../core/address.js";
import { amount, f1Of, hasScore, percent, range } from "../core/format.js";
import { html } from "../core/html.js";
import { factsOf, metricAmong } from "../core/metrics.js";
import { SIDES } from "../core/sides.js";
import { Card, Choice, Note, Problem } from "../widgets/basics.js";
import { Downloads } from "../widgets/downloads.js";
import { PagedTable } from "../widgets/paged.js";
import { Table, numberColumn, textColumn } from "../widgets/table.js";
import { Tiles } from "../widgets/tiles.js";
import { Breakdown } from "./breakdown.js";
import { ErrorTables, errorsQuery } from "./errors.js";
import { Histogram } from "./histogram.js";
import { PairList } from "./pairs.js";

const FAULTS_ON_A_PAGE = 10;

function Totals({ scores, illFormedRate }) {
  const figure = (name, cell) =>
    numberColumn(name, ([, score]) => (hasScore(score.exact) ? cell(score) : "–"));
  const hasIntervals = Object.values(scores).some((score) => score.intervals);
  const columns = [
    textColumn("", ([metric, { exact }]) => (exact.optimal ? metric : `${metric} (not proven)`)),
    figure("Precision", ({ exact }) => percent(exact.precision)),
    figure("Recall", ({ exact }) => percent(exact.recall)),
    figure("F1", ({ exact }) => html`<b>${f1Of(exact)}</b>`),
    figure("Macro F1", ({ macro }) => (macro ? percent(macro.f1) : "–")),
    hasIntervals && figure("95% interval", ({ intervals }) => range(intervals.f1)),
  ];
  const checks = Object.values(scores).flatMap((score) => Object.entries(score.well_formed ?? {}));
  const wellFormed = checks.map(
    ([name, share]) => `${name.replaceAll("_", " ")} ${percent(share)}%`,
  );
  const drawn = Object.values(scores)[0].intervals;
  return html`
    <${Card} title="All scores">
      <${Table} columns=${columns.filter(Boolean)} rows=${Object.entries(scores)} />
      ${drawn && html`<${Note}>Intervals from ${amount(drawn.resamples)} resamples, seed ${drawn.seed}.<//>`}
      ${illFormedRate != null && html`<${Note}>Ill-formed predictions: ${percent(illFormedRate)}%<//>`}
      ${checks.length > 0 && html`<${Note}>Well-formed predictions: ${wellFormed.join(", ")}<//>`}
    <//>`;
}

/** Places in a file, each with a message. `pairOf` names the pair that one is in. */
function Faults({ title, faults, pairOf }) {
  if (!faults.length) return null;
  const columns = [
    faults[0].index != null && textColumn("Pair", pairOf),
    faults.some(({ side }) => side === "gold") && textColumn("In", ({ side }) => SIDES[side]),
    faults.some((fault) => fault.file) && textColumn("File", (fault) => fault.file),
    numberColumn("Line", (fault) => fault.line),
    numberColumn("Column", (fault) => fault.column),
    textColumn("Cause", (fault) => fault.message),
  ];
  const load = (offset, limit) => ({
    rows: faults.slice(offset, offset + limit),
    total: faults.length,
  });
  return html`
    <${Card} title="${title}: ${amount(faults.length)}">
      <${PagedTable} source=${title} load=${load} size=${FAULTS_ON_A_PAGE} columns=${columns.filter(Boolean)} />
    <//>`;
}

/** A score under another metric's alignment has that one's error tables. */
const withErrorTables = (metric) => factsOf(metric).base ?? metric;

function downloadsOf(job, metric) {
  const path = `jobs/${job.id}/result`;
  const totals = {
    title: job.result.scores[metric].intervals ? "Totals and intervals" : "Totals",
    file: "totals",
    path,
    query: { pairs: false },
    csvTable: "scores",
  };
  const groups = { ...totals, title: "Breakdown", file: "breakdown", table: "breakdown", csvTable: null };
  if (job.hidden) return [totals];
  const sorted = withErrorTables(metric);
  return [
    totals,
    ...(job.result.breakdown ? [groups] : []),
    { title: "Each pair", file: "pairs", path },
    sorted in job.result.scores && {
      title: `Error tables (${sorted})`,
      file: `errors-${sorted}`,
      path: `jobs/${job.id}/errors`,
      query: errorsQuery(sorted),
    },
  ].filter(Boolean);
}

export function Report({ job, wanted }) {
  const {
    scores,
    invalid,
    repairs,
    pairing,
    unreadable,
    skipped_gold: skipped = [],
    rounding,
    breakdown,
    hint,
    means,
    ill_formed_rate: illFormedRate,
  } = job.result;
  const metric = metricAmong(Object.keys(scores), wanted);
  const { base } = factsOf(metric);
  const nameOf = ({ index, id }) => id ?? `#${index}`;
  const linkTo = (pair) =>
    html`<a href=${addressOf("pair", [job.id, String(pair.index), metric])}>${nameOf(pair)}</a>`;
  const showMetric = (name) => setSteps("corpus", [job.id, name], { replace: true });

  return html`
    <div class="toolbar">
      <${Choice} label="Metric" options=${Object.keys(scores)} value=${metric} onChange=${showMetric} />
      ${job.run && html`<a href=${addressOf("leaderboard", [job.reference, metric])}>Leaderboard</a>`}
      <${Downloads} items=${downloadsOf(job, metric)} />
    </div>
    ${unreadable && html`<${Problem} message=${unreadable} />`}
    <${Tiles} metric=${metric} score=${scores[metric]} />
    <p class="signature">${scores[metric].signature}</p>
    ${pairing && html`<p id="pairing">${pairing}</p>`}
    ${hint && html`<p class="remark">${hint}</p>`}
    ${means?.[metric] != null && html`<p id="mean">Mean F1 over the reference's groups: <b>${percent(means[metric])}</b></p>`}
    ${
      job.hidden &&
      html`<p class="remark">
      A hidden reference gives corpus totals and nothing else.
      ${rounding && ` Intervals are rounded outwards, in steps of ${amount(100 * rounding[metric].intervals)}.`}
      ${rounding && ` Macro F1 is rounded in steps of ${amount(100 * rounding[metric].means)}.`}
    </p>`
    }
    <div class="columns">
      <${Totals} scores=${scores} illFormedRate=${illFormedRate} />
      ${!job.hidden && html`<${Histogram} job=${job} metric=${metric} />`}
    </div>
    ${breakdown && html`<${Breakdown} breakdown=${breakdown} metric=${metric} />`}
    <${Faults} title="Predictions that scored nothing" faults=${invalid} pairOf=${linkTo} />
    <${Faults} title="Gold graphs left out" faults=${skipped} pairOf=${nameOf} />
    <${Faults} title="Repairs" faults=${repairs} />
    ${
      !job.hidden &&
      html`
      <${PairList} key=${metric} job=${job} metric=${metric} linkTo=${linkTo} />
      ${base && html`<${Note}>${metric} has no error tables of its own. Those of ${base} count under the same alignment.<//>`}
      ${withErrorTables(metric) in scores && html`<${ErrorTables} job=${job} metric=${withErrorTables(metric)} linkTo=${linkTo} />`}`
    }`;
}
