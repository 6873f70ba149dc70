// The job that the address names, in whatever state it is.

import { useLayoutEffect } from "preact/hooks";
import { counted, moment } from "../core/format.js";
import { html } from "../core/html.js";
import { useAction, useGet } from "../core/resource.js";
import { refresh } from "../core/state.js";
import { Busy, Button, Card, Failure, Loaded, Note, Problem } from "../widgets/basics.js";
import { cancelJob, goldOf, predictionsOf, statusOf } from "./jobs.js";
import { Report } from "./report.js";

const [BUSY_MILLISECONDS, IDLE_MILLISECONDS] = [250, 5000];

/** A finished job can still be deleted. One with many faults is large, and is asked for less. */
function pollingPause({ finished, result }) {
  if (!finished) return BUSY_MILLISECONDS;
  return IDLE_MILLISECONDS + (result ? result.invalid.length + result.repairs.length : 0);
}

function Heading({ job }) {
  const inputs = [predictionsOf(job) ?? "Predictions", goldOf(job) ?? "gold"].join(" against ");
  const facts = [
    job.progress.total && counted(job.progress.total, "pair"),
    job.files.lengths && `lengths from ${job.files.lengths[0]}`,
    `submitted ${moment(job.created)} by ${job.person ?? "a guest"}`,
    job.expires && `kept until ${moment(job.expires)}`,
  ];
  return html`
    <div class="stack tight">
      <h2>${job.run ? `${job.run}: ${inputs}` : inputs}</h2>
      <${Note}>${facts.filter(Boolean).join(" · ")}<//>
    </div>`;
}

function Running({ job }) {
  const action = useAction();
  useLayoutEffect(() => refresh, []); // when it ends, the list of jobs is out of date
  return html`
    <${Card}>
      <${Busy} text=${job.error?.detail ?? statusOf(job)} progress=${job.progress}>
        <${Button} onClick=${() => action.run(() => cancelJob(job))}>Cancel<//>
      <//>
      <${Failure} action=${action} />
    <//>`;
}

function Outcome({ job, metric }) {
  if (job.result) return html`<${Report} job=${job} wanted=${metric} />`;
  if (!job.finished) return html`<${Running} job=${job} />`;
  return job.error
    ? html`<${Problem} message=${job.error.detail} />`
    : html`<${Card} title="Cancelled" />`;
}

export function JobOnShow({ id, metric }) {
  const job = useGet(`jobs/${id}`, { pairs: false }, { live: true, every: pollingPause });
  if (job.error?.status === 404) {
    return html`
      <${Card} title="This job is not there">
        <${Note}>It has been deleted, or it has expired, or it needs another person's token.<//>
      <//>`;
  }
  return html`
    <${Loaded} resource=${job}>
      ${(data) => html`<${Heading} job=${data} /><${Outcome} job=${data} metric=${metric} />`}
    <//>`;
}
