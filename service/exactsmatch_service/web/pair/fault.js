// Why a pair was not scored, and what to do about it.

import { goTo } from "../core/address.js";
import { html } from "../core/html.js";
import { SIDES } from "../core/sides.js";
import { state, update } from "../core/state.js";
import { Button, Problem, TryAgain } from "../widgets/basics.js";
import { aroundFault } from "./editor.js";

const SEVERAL_GRAPHS = "urn:exactsmatch:several-graphs";
const EXCERPT = 50;

function moveToCorpus(pair) {
  const file = (side) => [new File([pair[side]], `pasted ${SIDES[side].toLowerCase()}`)];
  const files = { pred: file("pred"), gold: file("gold"), lengths: [] };
  const options = { ...state.corpusForm.options, ...pair.options };
  update({ corpusForm: { ...state.corpusForm, ...files, reference: "", options } });
  goTo("corpus", []);
}

export function Fault({ error, pair, onJump, onRetry }) {
  const side = SIDES[error.side];
  if (error.type === SEVERAL_GRAPHS) {
    return html`
      <${Problem} message="${side}: ${error.cause}.">
        <${Button} onClick=${() => moveToCorpus(pair)}>Take both texts to Corpus<//>
      <//>`;
  }
  if (!side || !error.line) {
    return html`
      <${Problem} message=${side ? `${side}: ${error.cause}` : error.message}>
        <${TryAgain} error=${error} onClick=${onRetry} />
      <//>`;
  }
  const { before, at, after } = aroundFault(pair[error.side], error);
  const place = `line ${error.line}${error.column ? `, column ${error.column}` : ""}`;
  return html`
    <${Problem} message="${side}, ${place}: ${error.cause}">
      <pre>${before.slice(-EXCERPT)}<mark>${at}</mark>${after.slice(0, EXCERPT)}</pre>
      <${Button} onClick=${onJump}>Go to line ${error.line}<//>
    <//>`;
}
