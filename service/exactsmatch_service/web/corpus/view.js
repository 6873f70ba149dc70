// The corpus view, at #corpus/JOB/METRIC: a form, the job on show, and the list of jobs.

import { html } from "../core/html.js";
import { SignInCard } from "../widgets/account.js";
import { CorpusForm } from "./form.js";
import { JobOnShow } from "./job.js";
import { JobList } from "./jobs.js";

export function CorpusView({ steps: [id, metric], account, schemas }) {
  const isGuest = account.person == null;
  return html`
    <${CorpusForm} account=${account} schemas=${schemas} shownId=${id} />
    <div id="corpus-result" class="stack">
      ${id && html`<${JobOnShow} key=${id} id=${id} metric=${metric} />`}
    </div>
    <div id="corpus-jobs" class="stack">
      <${JobList} whose=${isGuest ? "guest" : "own"} shownId=${id} />
      ${isGuest && html`<${SignInCard} title="You are a guest: references need a token" />`}
    </div>`;
}
