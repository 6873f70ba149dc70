// The pairs that were typed. They outlast a reload, and a new one does not replace the last.
//
// A pair has `pred`, `gold`, `options` and the `metric` on show. One that began as a job's pair also
// has that pair as `inherited`.

import { state, update } from "../core/state.js";

const MOST_DRAFTS = 10;

const isEqual = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const hasSameGraphs = (one, other) => one.pred === other?.pred && one.gold === other.gold;

function keep(drafts) {
  update({ drafts });
  // The browser's storage is small, so the oldest give way.
  for (let count = drafts.length; count >= 0; count--) {
    try {
      return sessionStorage.setItem("drafts", JSON.stringify(drafts.slice(0, count)));
    } catch (error) {
      if (error.name !== "QuotaExceededError") throw error;
    }
  }
}

/** A job's options suit its own graphs, so they go when the last of those is replaced. */
function withoutJobsOptions(pair) {
  const { inherited, options, pred, gold } = pair;
  if (!inherited || inherited.pred === pred || inherited.gold === gold) return pair;
  const own = Object.entries(options).filter(
    ([name, value]) => !isEqual(value, inherited.options[name]),
  );
  return { pred, gold, options: Object.fromEntries(own) };
}

/** Makes the `shown` pair, with `changes`, the latest draft. */
export function saveDraft(shown, changes) {
  const others = state.drafts.filter((draft) => !hasSameGraphs(draft, shown));
  keep([withoutJobsOptions({ ...shown, ...changes }), ...others].slice(0, MOST_DRAFTS));
}

/** The latest draft whose graphs are not on show. */
export const draftBefore = (shown) => state.drafts.find((draft) => !hasSameGraphs(draft, shown));

/** The draft on show goes to the back, so that doing this again reaches each one in turn. */
export function restoreDraftBefore(shown) {
  const isShown = (draft) => hasSameGraphs(draft, shown);
  keep([...state.drafts.filter((draft) => !isShown(draft)), ...state.drafts.filter(isShown)]);
}
