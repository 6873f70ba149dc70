// A list of jobs, and what can be done to one.

import { addressOf, setSteps } from "../core/address.js";
import { send } from "../core/api.js";
import { amount, counted, moment } from "../core/format.js";
import { html } from "../core/html.js";
import { useAction } from "../core/resource.js";
import { state } from "../core/state.js";
import { Button, Card, Failure } from "../widgets/basics.js";
import { PagedTable, pagesOf } from "../widgets/paged.js";
import { numberColumn, textColumn } from "../widgets/table.js";
import { mainScoreOf } from "../widgets/tiles.js";
import { pageOfGuestJobs } from "./guests.js";

const PAGE_SIZE = 10;
const MOST_FILES_NAMED = 3;
const [BUSY_MILLISECONDS, IDLE_MILLISECONDS] = [700, 5000];
const LISTS = {
  own: { title: "Your jobs", load: pagesOf("jobs") },
  everyone: { title: "Everyone's jobs", load: pagesOf("jobs", { all: true }) },
  guest: { title: "Jobs from this browser", load: pageOfGuestJobs },
};

function namesOf(files) {
  if (!files) return null;
  return (
    files.slice(0, MOST_FILES_NAMED).join(", ") +
    (files.length > MOST_FILES_NAMED ? " and others" : "")
  );
}

export const predictionsOf = (job) => namesOf(job.files.pred);
export const goldOf = (job) =>
  job.reference ? `reference ${job.reference}` : namesOf(job.files.gold);

export const cancelJob = (job) => send(`jobs/${job.id}/cancel`, { method: "POST" });

async function deleteJob(job) {
  if (!confirm(job.run ? "Delete this job, and its run on the leaderboard?" : "Delete this job?"))
    return;
  await send(`jobs/${job.id}`, { method: "DELETE" });
  if (state.steps.pair[0] === job.id) setSteps("pair", []);
}

export function statusOf({ status, progress: { done, total } }) {
  return status === "running" && total
    ? `running: ${amount(done)} of ${counted(total, "pair")}`
    : status;
}

/** `whose` is a key of LISTS. */
export function JobList({ whose, shownId }) {
  const action = useAction();
  const link = (job) => html`
    <a href=${addressOf("corpus", [job.id])} aria-current=${job.id === shownId} onClick=${() => scrollTo(0, 0)}>
      ${moment(job.created)}
    </a>`;
  const buttons = (job) => html`
    ${!job.finished && html`<${Button} class="link" onClick=${() => action.run(() => cancelJob(job))}>Cancel<//>`}
    <${Button} class="link" onClick=${() => action.run(() => deleteJob(job))}>Delete<//>`;
  const columns = [
    textColumn("Submitted", link),
    whose === "everyone" && textColumn("Person", (job) => job.person ?? "a guest"),
    textColumn("Predictions", predictionsOf),
    textColumn("Gold", goldOf),
    whose !== "guest" && textColumn("Run", (job) => job.run),
    textColumn("Status", statusOf),
    numberColumn("Pairs", ({ progress }) => progress.total && amount(progress.total)),
    numberColumn("F1", mainScoreOf),
    { name: "", cell: buttons, class: "actions" },
  ];
  // Others can add to a list on the server, but not to a guest's.
  const idle = whose === "guest" ? null : IDLE_MILLISECONDS;
  const every = ({ rows }) => (rows.every((job) => job.finished) ? idle : BUSY_MILLISECONDS);
  return html`
    <${Card} title=${LISTS[whose].title}>
      <${Failure} action=${action} />
      <${PagedTable} source=${whose} load=${LISTS[whose].load} size=${PAGE_SIZE} following=${{ live: true, every }}
        empty="There are none." columns=${columns.filter(Boolean)} keyOf=${(job) => job.id} />
    <//>`;
}
