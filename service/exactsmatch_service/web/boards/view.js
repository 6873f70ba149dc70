// The leaderboards of one reference, at #leaderboard/NAME/METRIC.

import { useState } from "preact/hooks";
import { addressOf, setSteps } from "../core/address.js";
import { html } from "../core/html.js";
import { metricAmong } from "../core/metrics.js";
import { useGet } from "../core/resource.js";
import { SignInCard } from "../widgets/account.js";
import { Card, Choice, Loaded, Note, Switch } from "../widgets/basics.js";
import { Downloads } from "../widgets/downloads.js";
import { contentText, rulesText, useReferences } from "../widgets/rules.js";
import { Boards, metricOf } from "./boards.js";
import { Submissions } from "./submissions.js";

const FOLLOWING = { live: true, every: () => 10_000 };

function Ranking({ reference, wantedMetric }) {
  const [chosen, setBestOnly] = useState(null);
  const bestOnly = chosen ?? reference.best_only;
  const path = `references/${reference.name}/leaderboard`;
  const leaderboard = useGet(path, { best_only: bestOnly }, FOLLOWING);

  function draw({ boards, main_metric: main }, isStale) {
    if (!boards.length) {
      return html`<${Card} title="No runs yet"><${Note}>Score a corpus against this reference, and give the run a name.<//><//>`;
    }
    const metrics = [...new Set(boards.map(metricOf))];
    const metric = wantedMetric ?? metricAmong(metrics, main);
    const shown = boards
      .filter((board) => metricOf(board) === metric)
      .sort((one, other) => other.runs.length - one.runs.length);
    const download = {
      file: `${reference.name}-${metric}`,
      path,
      query: { metric, best_only: bestOnly },
    };
    return html`
      <div class="toolbar">
        <${Choice} label="Metric" options=${[...new Set([...metrics, metric])]} value=${metric}
          onChange=${(name) => setSteps("leaderboard", [reference.name, name])} />
        <${Switch} label="Only each person's best run" isOn=${bestOnly} onChange=${setBestOnly} />
        ${shown.length > 0 && html`<${Downloads} items=${[download]} />`}
      </div>
      ${
        shown.length
          ? html`<${Boards} reference=${reference} boards=${shown} isStale=${isStale} />`
          : html`<${Card} title="Not found"><${Note}>No run here has the metric “${metric}”.<//><//>`
      }`;
  }

  return html`<${Loaded} resource=${leaderboard} keepsPrevious>${draw}<//>`;
}

function References({ references, steps: [wanted, metric], account, schemas }) {
  const names = references.map(({ name }) => name);
  const name = wanted ?? names[0];
  if (!name) {
    return html`<${Card} title="No references yet"><${Note}>Add one under <a href=${addressOf("manage", [])}>Manage</a>.<//><//>`;
  }
  const reference = references.find((one) => one.name === name);
  const options = reference ? names : [[name, `${name} (not found)`], ...names];
  return html`
    <div class="toolbar">
      <${Choice} label="Reference" options=${options} value=${name} onChange=${(other) => setSteps("leaderboard", [other])} />
      ${reference && html`<${Note}>${contentText(reference)} ${rulesText(reference, schemas)}<//>`}
    </div>
    ${
      reference
        ? html`
          <div class="stack" key=${name}>
            <${Ranking} reference=${reference} wantedMetric=${metric} />
            <${Submissions} reference=${reference} account=${account} />
          </div>`
        : html`<${Card} title="Not found"><${Note}>There is no reference named “${name}”.<//><//>`
    }`;
}

export function LeaderboardView(view) {
  const references = useReferences(view.account);
  if (view.account.person == null) return html`<${SignInCard} title="Leaderboards need a token" />`;
  return html`
    <${Loaded} resource=${references}>${(data) => html`<${References} references=${data} ...${view} />`}<//>`;
}
