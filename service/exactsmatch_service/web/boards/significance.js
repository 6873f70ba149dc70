// Tests the difference between two runs of a board.

import { useState } from "preact/hooks";
import { amount, percent, range } from "../core/format.js";
import { html } from "../core/html.js";
import { useGet } from "../core/resource.js";
import { Busy, Button, Choice, Loaded } from "../widgets/basics.js";

const LEVEL = 0.05;

function verdictOf(found) {
  const tests = [found.p_bootstrap, found.p_randomisation];
  const passed = tests.filter((p) => p <= LEVEL).length;
  const verdict = [
    `Not significant at ${LEVEL}.`,
    `The two tests disagree at ${LEVEL}.`,
    `Significant at ${LEVEL}.`,
  ];
  const [bootstrap, randomisation] = tests.map(
    (p) => `p ${found.rounded ? "≤" : "="} ${p.toFixed(4)}`,
  );
  const method = found.rounded
    ? "The reference is hidden, so the interval is rounded outwards and p upwards."
    : "exactsmatch compare gives the same.";
  return html`
    <p role="status">
      <b>${verdict[passed]}</b> F1 differs by ${percent(found.difference)} (95% interval ${range(found.interval)}).
      ${" "}Paired bootstrap ${bootstrap}, approximate randomisation ${randomisation}.
      ${" "}<span class="muted">Two-sided, from ${amount(found.resamples)} resamples with seed ${found.seed}. ${method}</span>
    </p>`;
}

export function Significance({ reference, metric, runs }) {
  const [chosen, setChosen] = useState({});
  const [tested, setTested] = useState(null);
  // A run that was chosen may have been deleted since.
  const idOf = (role, place) => (runs.find((run) => run.id === chosen[role]) ?? runs[place]).id;
  const pair = { system: idOf("system", 0), baseline: idOf("baseline", 1) };
  const isTested = tested?.system === pair.system && tested.baseline === pair.baseline;
  const test = useGet(isTested ? `references/${reference.name}/significance` : null, {
    metric,
    ...pair,
  });

  const options = runs.map(({ id, run, person }, place) => [
    id,
    `${place + 1}. ${run} (${person})`,
  ]);
  const picker = (label, role) => html`
    <${Choice} label=${label} options=${options} value=${pair[role]} onChange=${(id) => setChosen({ ...pair, [role]: id })} />`;
  function start() {
    setChosen(pair);
    setTested(pair);
  }
  return html`
    <div class="toolbar">
      ${picker("Test", "system")}${picker("against", "baseline")}
      <${Button} onClick=${start}>Run test<//>
    </div>
    ${isTested && html`<${Loaded} resource=${test} busy=${html`<${Busy} text="Testing…" />`}>${verdictOf}<//>`}`;
}
