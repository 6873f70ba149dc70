// Keeps the state and the address in step. An address is #VIEW/STEP/STEP…

import { state, update } from "./state.js";
import { takeOwnersToken } from "./token.js";

// Steps go into the paths of requests, where "." and ".." would lead elsewhere.
const cleaned = (step) => step.replace(/^\.|[^\w.+-]/g, "_");

export const addressOf = (view, steps) => `#${[view, ...steps.filter(Boolean)].join("/")}`;

function readAddress() {
  if (takeOwnersToken(location.hash)) {
    history.replaceState(null, "", addressOf(state.view, state.steps[state.view]));
  }
  const [named, ...steps] = location.hash.slice(1).split("/").filter(Boolean).map(cleaned);
  if (!Object.hasOwn(state.steps, named))
    update({ view: "pair", steps: { ...state.steps, pair: [] } });
  else update({ view: named, steps: { ...state.steps, [named]: steps } });
}

export function followAddress() {
  addEventListener("hashchange", readAddress);
  readAddress();
}

/** Changes what a view shows. A view that is not on show stays in the background. */
export function setSteps(view, steps, { replace = false } = {}) {
  const address = addressOf(view, steps);
  if (view === state.view && address !== location.hash) {
    history[replace ? "replaceState" : "pushState"](null, "", address);
  }
  update({ steps: { ...state.steps, [view]: steps.filter(Boolean) } });
}

export function goTo(view, steps) {
  update({ view });
  setSteps(view, steps);
}
