// The pair view: two graphs in, their scores and drawings out.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { addressOf, setSteps } from "../core/address.js";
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
import { saveDraft, typedBefore } from "./drafts.js";
import { Editor } from "./editor.js";
import { EXAMPLES } from "./examples.js";
import { Fault } from "./fault.js";
import { linkStepOf } from "./link.js";
import { Result } from "./result.js";
import { FIRST_EXAMPLE, draw, requestFor, useShownPair } from "./source.js";

const BLANK = { pred: "", gold: "", options: {} };

function Origin({ steps: [job, index, metric], source }) {
  const corpus = addressOf("corpus", [job, metric]);
  return html`
    <span id="pair-origin"><a href=${corpus}>← Corpus</a> <b>Pair ${source?.id ?? `#${index}`}</b></span>`;
}

function Examples({ pair }) {
  const example = ([name, { title }]) =>
    html`<${Button} onClick=${() => setSteps("pair", ["example", name])}>${title}<//>`;
  const earlier = typedBefore(pair);
  function restore() {
    setSteps("pair", ["draft", earlier.id]);
    document.getElementById("graph-pred").focus();
  }
  return html`
    <span class="chips"><span class="muted">Examples</span>${Object.entries(EXAMPLES).map(example)}</span>
    ${earlier && html`<${Button} class="quiet push" onClick=${restore}>Bring back what you typed<//>`}`;
}

function Link({ pair, metric }) {
  const step = useMemo(() => linkStepOf(pair), [pair]);
  if (!step) return html`<${Note}>These graphs are too large for a link.<//>`;
  const link = new URL(addressOf("pair", ["link", step, metric]), location.href).href;
  return html`<${Copyable} label="A link that holds this pair and its options" text=${link} />`;
}

export function PairView({ steps: given, schemas }) {
  const steps = given.length ? given : FIRST_EXAMPLE;
  const [kind, name, metric] = steps;
  const shown = useShownPair(steps, schemas.pair);
  const pair = shown.pair ?? BLANK;
  const isDraft = kind === "draft";
  const [showsLink, setShowsLink] = useState(false);
  const [jumps, setJumps] = useState(0);

  // A draft keeps the result that was on show before it was edited.
  const request = useMemo(() => shown.pair && requestFor(pair), [pair]);
  const scored = isDraft ? state.draftResult[name] : request;
  const result = useResource(scored, (signal) => draw(scored, signal));
  const isStale = scored !== request;
  const error = isFailed(result) && !isStale ? result.error : null;
  const scoredGold = useMemo(() => scored && JSON.parse(scored).gold, [scored]);
  const family = scoredGold === pair.gold ? result.data?.family : null;

  useLayoutEffect(() => void (shown.job && scrollTo(0, 0)), [kind, name]);

  function edit(changes, keptRequest = scored) {
    const draft = saveDraft(pair, changes);
    const hasLeftJob = pair.fromJob && !draft.fromJob;
    update({ draftResult: { [draft.id]: keptRequest } });
    setSteps("pair", ["draft", draft.id, hasLeftJob ? null : metric], { replace: isDraft });
  }

  const stop = () => edit({}, null);

  function score() {
    if (!isStale && !result.data) result.retry();
    if (!isDraft) return;
    const link = linkStepOf(pair);
    if (link) setSteps("pair", ["link", link, metric], { replace: true });
    else edit({}, request);
  }

  const showMetric = (chosen) => setSteps("pair", [kind, name, chosen], { replace: true });

  const scoreOnCtrlEnter = (event) =>
    event.key === "Enter" && (event.ctrlKey || event.metaKey) && score();
  const editor = ([side, label]) => html`
    <${Editor} name=${side} label=${label} text=${pair[side]} onChange=${(text) => edit({ [side]: text })}
      isLocked=${Boolean(shown.job) && !shown.pair && !isFailed(shown.job)}
      fault=${error?.side === side ? error : null} jumpOn=${[result.error, jumps]} />`;

  function outcome() {
    if (shown.fault) return html`<${Problem} message=${shown.fault} />`;
    if (!shown.pair) return html`<${Loaded} resource=${shown.job}>${() => null}<//>`;
    if (error) {
      return html`<${Fault} error=${error} pair=${pair} onJump=${() => setJumps(jumps + 1)} onRetry=${result.retry} />`;
    }
    if (result.data) {
      return html`
        <${Result} result=${result.data} request=${scored} wanted=${metric}
          onMetric=${showMetric} isStale=${isStale} />`;
    }
    if (!scored || isFailed(result)) return null;
    return html`
      <${Busy} text=${isStale ? "Scoring the graphs as they were before your change…" : "Scoring…"}>
        <${Button} onClick=${stop}>Stop<//>
      <//>`;
  }

  return html`
    <${Form} id="pair-form" class="card" onSubmit=${score} onKeyDown=${scoreOnCtrlEnter}>
      <div class="toolbar">
        ${shown.job && html`<${Origin} steps=${steps} source=${shown.job.data} />`}
        <${Examples} pair=${pair} />
      </div>
      <div class="columns">${Object.entries(SIDES).map(editor)}</div>
      <${Options} schemas=${schemas.pair} values=${pair.options} family=${family} onChange=${(options) => edit({ options })} />
      ${
        pair.fromJob &&
        Object.keys(pair.fromJob.options).length > 0 &&
        html`<${Note}>This pair came with its job's options. They go when you replace both graphs.<//>`
      }
      <div class="toolbar">
        <button class="primary">Score</button>
        <${Button} aria-expanded=${showsLink} onClick=${() => setShowsLink(!showsLink)}>Link<//>
      </div>
      ${showsLink && html`<${Link} pair=${pair} metric=${metric} />`}
    <//>
    <div id="pair-result" class="stack">${outcome()}</div>`;
}
