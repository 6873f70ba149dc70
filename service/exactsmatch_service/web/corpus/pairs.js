// A job's pairs, sorted and in pages.

import { useState } from "preact/hooks";
import { call, pathWith } from "../core/api.js";
import { amount, capitalised, f1Of } from "../core/format.js";
import { html } from "../core/html.js";
import { approximationOf, factsOf } from "../core/metrics.js";
import { Card, Choice } from "../widgets/basics.js";
import { PagedTable } from "../widgets/paged.js";
import { numberColumn, textColumn } from "../widgets/table.js";

const PAGE_SIZE = 15;

export function PairList({ job, metric, linkTo }) {
  const [sort, setSort] = useState("f1");
  // Under another metric's alignment there is no optimum to miss.
  const approximation = !factsOf(metric).base && approximationOf(metric);
  const orders = [
    ["f1", "Worst first"],
    approximation && ["-gap", `Where ${approximation} missed`],
    ["-f1", "Best first"],
    ["index", "In gold order"],
  ].filter(Boolean);
  async function load(offset, limit, signal) {
    const path = pathWith(`jobs/${job.id}/pairs`, { metric, sort, offset, limit });
    const { pairs, total } = await call(path, { signal });
    return { rows: pairs, total };
  }
  const columns = [
    textColumn("Pair", linkTo),
    numberColumn("F1", ({ exact }) => f1Of(exact)),
    numberColumn("Matched", ({ exact }) => amount(exact.matched)),
    numberColumn("Predicted", ({ exact }) => amount(exact.pred_total)),
    numberColumn("Gold", ({ exact }) => amount(exact.gold_total)),
    approximation && numberColumn(`${capitalised(approximation)} missed`, ({ gap }) => gap && amount(gap)),
  ].filter(Boolean);
  return html`
    <${Card} title="Pairs">
      <${PagedTable} id="pairs" source=${sort} load=${load} size=${PAGE_SIZE} columns=${columns}
        empty="No pair has anything to count.">
        <${Choice} label="Order" options=${orders} value=${sort} onChange=${setSort} />
      <//>
    <//>`;
}
