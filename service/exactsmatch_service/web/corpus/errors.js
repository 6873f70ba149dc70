// A job's error tables. Each count opens the sentences behind it.

import { useLayoutEffect, useState } from "preact/hooks";
import { amount, counted, percent, shortened } from "../core/format.js";
import { html } from "../core/html.js";
import { useGet } from "../core/resource.js";
import { SIDES } from "../core/sides.js";
import { Busy, Button, Card, Loaded, Note } from "../widgets/basics.js";
import { useOneTabStop } from "../widgets/focus.js";
import { Table, numberColumn, textColumn } from "../widgets/table.js";

const EXAMPLES = 20;
const LONGEST_SENTENCE = 400; // a document is one
const ROWS_AT_FIRST = 12;
const POLL_MILLISECONDS = 300;
const TITLES = {
  arguments: "Arguments by role",
  predicates: "Predicates",
  spans: "Spans",
  confused: "Confused (gold → predicted)",
  spurious: "Spurious predicates",
  omitted: "Omitted predicates",
};

/** The server keeps the tables for each such query. */
export const errorsQuery = (metric) => ({ metric, examples: EXAMPLES });

function Sentences({ row, outcome, sentences, linkTo }) {
  const tabStop = useOneTabStop();
  const indexes = row.pairs[outcome];
  const listed = sentences.filter(({ index }) => indexes.includes(index));
  useLayoutEffect(() => tabStop.ref.current.scrollIntoView({ block: "nearest" }), [row, outcome]);
  return html`
    <h3>${row.name}, ${outcome}</h3>
    ${indexes.length === EXAMPLES && html`<${Note}>These are the first ${EXAMPLES} pairs.<//>`}
    <ul ...${tabStop}>${listed.map((sentence) => html`<li>${linkTo(sentence)} ${shortened(sentence.text, LONGEST_SENTENCE)}</li>`)}</ul>`;
}

function ErrorTable({ title, rows, sentences, linkTo, further = [] }) {
  const [showsAll, setShowsAll] = useState(false);
  const [opened, setOpened] = useState(null);
  const outcomes = Object.keys(rows[0].counts);
  const count = (outcome) => (row) => {
    const text = amount(row.counts[outcome]);
    if (!row.pairs[outcome]?.length) return text;
    return html`
      <${Button} class="link" aria-label="${text} ${outcome} for ${row.name}: show the sentences"
        onClick=${() => setOpened({ row, outcome })}>${text}<//>`;
  };
  const columns = [
    textColumn("", (row) => row.name),
    ...outcomes.map((outcome) =>
      numberColumn(outcomes.length > 1 ? outcome : "count", count(outcome)),
    ),
    ...further,
  ];
  return html`
    <${Card} title=${title}>
      <${Table} fits columns=${columns} rows=${showsAll ? rows : rows.slice(0, ROWS_AT_FIRST)} />
      ${
        rows.length > ROWS_AT_FIRST &&
        html`
        <${Button} class="quiet" onClick=${() => setShowsAll(!showsAll)}>
          ${showsAll ? "Show fewer" : `Show all ${amount(rows.length)}`}
        <//>`
      }
      <div class="stack tight" aria-live="polite">
        ${opened && html`<${Sentences} ...${opened} sentences=${sentences} linkTo=${linkTo} />`}
      </div>
    <//>`;
}

/** The graphs that fail each condition, on both sides. */
function IllFormed({ rates: { pred, gold }, sentences, linkTo }) {
  const rows = pred.map((ours, place) => ({
    name: ours.condition.replaceAll("_", " "),
    counts: { pred: ours.graphs, gold: gold[place].graphs },
    pairs: { pred: ours.indexes, gold: gold[place].indexes },
    rates: { pred: ours.rate, gold: gold[place].rate },
  }));
  const rates = Object.keys(SIDES).map((side) =>
    numberColumn(`${side} %`, (row) => (row.rates[side] === null ? "–" : percent(row.rates[side]))),
  );
  return html`
    <${ErrorTable} title="Ill-formed graphs" rows=${rows} further=${rates}
      sentences=${sentences} linkTo=${linkTo} />`;
}

function Sorting({ job, metric }) {
  const following = { live: true, every: () => POLL_MILLISECONDS };
  const { data: progress } = useGet(`jobs/${job.id}/errors/progress`, { metric }, following);
  const sofar = progress?.total
    ? `: ${amount(progress.done)} of ${counted(progress.total, "pair")}`
    : "…";
  return html`<${Card} title="Errors"><${Busy} text="Sorting the errors${sofar}" progress=${progress} /><//>`;
}

export function ErrorTables({ job, metric, linkTo }) {
  const errors = useGet(`jobs/${job.id}/errors`, errorsQuery(metric));
  function draw(found) {
    const filled = Object.entries(TITLES).filter(([name]) => found[name].length);
    if (!filled.length)
      return html`<${Card} title="Errors"><${Note}>There is nothing to count.<//><//>`;
    const tables = filled.map(
      ([name, title]) => html`
        <${ErrorTable} key="${metric} ${name}" title=${title} rows=${found[name]}
          sentences=${found.sentences} linkTo=${linkTo} />`,
    );
    const illFormed =
      found.well_formedness.pred.length > 0 &&
      html`
        <${IllFormed} key=${metric} rates=${found.well_formedness}
          sentences=${found.sentences} linkTo=${linkTo} />`;
    return [...tables, illFormed, found.note && html`<${Note}>${found.note}<//>`];
  }
  return html`
    <div id="errors" class="columns">
      <${Loaded} resource=${errors} busy=${html`<${Sorting} job=${job} metric=${metric} />`}>${draw}<//>
    </div>`;
}
