// The pair view: two graphs in, their scores and drawings out.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { addressOf, setSteps } from "../core/address.js";
import { call } from "../core/api.js";
import { html } from "../core/html.js";
import { useResource } from "../core/resource.js";
import { SIDES } from "../core/sides.js";
import { state, update } from "../core/state.js";
import {
  Busy,
  Button,
  Copyable,
  Form,
  Loaded,
  Note,
  Problem,
  isFailed,
} from "../widgets/basics.js";
import { Options } from "../widgets/options.js";
import { draftBefore, restoreDraftBefore, saveDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import { EXAMPLES } from "./examples.js";
import { Fault } from "./fault.js";
import { linkStepOf } from "./link.js";
import { Result } from "./result.js";
import { FIRST_EXAMPLE, requestFor, useShownPair } from "./source.js";

const BLANK = { pred: "", gold: "", options: {} };

function Origin({ steps: [job, index, metric], source }) {
  const corpus = addressOf("corpus", [job, metric]);
  return html`
    <span id="pair-origin"><a href=${corpus}>← Corpus</a> <b>Pair ${source?.id ?? `#${index}`}</b></span>`;
}

function Examples({ pair }) {
  const example = ([name, { title }]) =>
    html`<${Button} onClick=${() => setSteps("pair", ["example", name])}>${title}<//>`;
  function restore() {
    restoreDraftBefore(pair);
    update({ scoredRequest: null });
    setSteps("pair", []);
  }
  return html`
    <span class="chips"><span class="muted">Examples</span>${Object.entries(EXAMPLES).map(example)}</span>
    ${draftBefore(pair) && html`<${Button} class="quiet push" onClick=${restore}>Bring back what you typed<//>`}`;
}

function Link({ pair }) {
  const step = useMemo(() => linkStepOf(pair), [pair]);
  if (!step) return html`<${Note}>These graphs are too large for a link.<//>`;
  const link = new URL(addressOf("pair", ["link", step, pair.metric]), location.href).href;
  return html`<${Copyable} label="A link that holds this pair and its options" text=${link} />`;
}

export function PairView({ steps: given, schemas }) {
  const steps = given.length || state.drafts.length ? given : FIRST_EXAMPLE;
  const shown = useShownPair(steps, schemas.pair);
  const pair = shown.pair ?? BLANK;
  const [showsLink, setShowsLink] = useState(false);
  const [jumps, setJumps] = useState(0);

  // A pair that the address names is scored. A draft keeps the last result, which may be stale.
  const request = useMemo(() => shown.pair && requestFor(pair), [pair]);
  const scored = steps.length ? request : state.scoredRequest;
  const result = useResource(scored, (signal) => call("draw", { json: scored, signal }));
  const isStale = scored !== request;
  const error = isFailed(result) && !isStale ? result.error : null;

  useLayoutEffect(() => void (shown.job && scrollTo(0, 0)), [steps[0], steps[1]]);

  function edit(changes, scoredRequest = scored) {
    saveDraft(pair, changes);
    update({ scoredRequest });
    setSteps("pair", []);
  }

  function score() {
    if (error) result.retry();
    if (steps.length) return;
    update({ scoredRequest: request });
    const step = linkStepOf(pair);
    if (step) setSteps("pair", ["link", step, pair.metric], { replace: true });
  }

  function showMetric(metric) {
    if (steps.length) setSteps("pair", [steps[0], steps[1], metric], { replace: true });
    else saveDraft(pair, { metric });
  }

  const scoreOnCtrlEnter = (event) =>
    event.key === "Enter" && (event.ctrlKey || event.metaKey) && score();
  const editor = ([side, label]) => html`
    <${Editor} name=${side} label=${label} text=${pair[side]} onChange=${(text) => edit({ [side]: text })}
      isLocked=${Boolean(shown.job) && !shown.pair && !isFailed(shown.job)}
      fault=${error?.side === side ? error : null} jumps=${jumps + 1} />`;

  function outcome() {
    if (shown.fault) return html`<${Problem} message=${shown.fault} />`;
    if (!shown.pair) return html`<${Loaded} resource=${shown.job}>${() => null}<//>`;
    if (error) {
      return html`<${Fault} error=${error} pair=${pair} onJump=${() => setJumps(jumps + 1)} onRetry=${result.retry} />`;
    }
    if (result.data) {
      return html`<${Result} result=${result.data} wanted=${pair.metric} onMetric=${showMetric} isStale=${isStale} />`;
    }
    if (!scored || isFailed(result)) return null;
    return html`
      <${Busy} text=${isStale ? "Scoring the graphs as they were before your change…" : "Scoring…"}>
        <${Button} onClick=${() => edit({}, null)}>Stop<//>
      <//>`;
  }

  return html`
    <${Form} id="pair-form" class="card" onSubmit=${score} onKeyDown=${scoreOnCtrlEnter}>
      <div class="toolbar">
        ${shown.job && html`<${Origin} steps=${steps} source=${shown.job.data} />`}
        <${Examples} pair=${pair} />
      </div>
      <div class="columns">${Object.entries(SIDES).map(editor)}</div>
      <${Options} schemas=${schemas.pair} values=${pair.options} onChange=${(options) => edit({ options })} />
      <div class="toolbar">
        <button class="primary">Score</button>
        <${Button} aria-expanded=${showsLink} onClick=${() => setShowsLink(!showsLink)}>Link<//>
      </div>
      ${showsLink && html`<${Link} pair=${pair} />`}
    <//>
    <div id="pair-result" class="stack">${outcome()}</div>`;
}
