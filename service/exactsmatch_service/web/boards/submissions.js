// What was submitted to a reference, also where the job has been deleted since.

import { moment } from "../core/format.js";
import { html } from "../core/html.js";
import { Card } from "../widgets/basics.js";
import { PagedTable, pagesOf } from "../widgets/paged.js";
import { isOrganiser } from "../widgets/rules.js";
import { numberColumn, textColumn } from "../widgets/table.js";
import { mainScoreOf } from "../widgets/tiles.js";

const PAGE_SIZE = 10;
const COLUMNS = [
  textColumn("Submitted", (submission) => moment(submission.created)),
  textColumn("Person", (submission) => submission.person),
  textColumn("Run", (submission) => submission.run ?? "no name, so not ranked"),
  textColumn("Status", (submission) => submission.status),
  numberColumn("F1", mainScoreOf),
];

export function Submissions({ reference, account }) {
  const path = `references/${reference.name}/submissions`;
  const every = ({ rows }) => (rows.some(({ status }) => status === "waiting") ? 1000 : 10_000);
  return html`
    <${Card} id="submissions" title=${isOrganiser(account, reference) ? "Everyone's submissions" : "Your submissions"}>
      <${PagedTable} source=${path} load=${pagesOf(path)} size=${PAGE_SIZE} following=${{ live: true, every }}
        empty="There are none." columns=${COLUMNS} />
    <//>`;
}
