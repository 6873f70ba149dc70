// The pairs that were edited in this tab. They outlast a reload, and a new one replaces no other.
//
// A pair has `pred`, `gold` and `options`. A draft also has an `id`, and whether its graphs were
// typed (`isTyped`) or only its options changed. One that began as a job's pair has `fromJob`: the
// job's `options`, and the `sides` that still hold its graphs. A link that a draft has become
// by being scored has that draft's id as `scoredFrom`.

import { randomId } from "../core/format.js";
import { SIDES } from "../core/sides.js";
import { state, update } from "../core/state.js";

const MOST_DRAFTS = 20;

const hasSameGraphs = (one, other) => one.pred === other.pred && one.gold === other.gold;

export function keepDrafts(drafts) {
  update({ drafts });
  store(drafts);
}

/** The browser's storage is small, so the largest draft gives way. */
function store(drafts) {
  try {
    sessionStorage.setItem("drafts", JSON.stringify(drafts));
  } catch (error) {
    if (error.name !== "QuotaExceededError" || !drafts.length) throw error;
    const sizes = drafts.map(({ pred, gold }) => pred.length + gold.length);
    store(drafts.toSpliced(sizes.indexOf(Math.max(...sizes)), 1));
  }
}

/** Whether one edit has taken away at least half of a text, as pasting over it does. */
function isReplaced(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return before !== after && 2 * (start + end) <= before.length;
}

/** A job's options suit its own graphs, so they go when the last of those is replaced. */
function withJobsOptionsChecked(before, after) {
  if (!after.fromJob) return after;
  const sides = after.fromJob.sides.filter((side) => !isReplaced(before[side], after[side]));
  if (sides.length) return { ...after, fromJob: { ...after.fromJob, sides } };
  const isOwn = ([name, value]) => String(value) !== String(after.fromJob.options[name]);
  const options = Object.fromEntries(Object.entries(after.options).filter(isOwn));
  return { ...after, options, fromJob: null };
}

/** Changes the `shown` pair if it is a draft, and otherwise starts one from it. Returns the draft. */
export function saveDraft({ scoredFrom, ...shown }, changes) {
  const isTyped = shown.isTyped || "pred" in changes || "gold" in changes;
  const draft = withJobsOptionsChecked(shown, { id: randomId(), ...shown, ...changes, isTyped });
  // Work on one pair must not push all others out. Its scored versions are in the history anyway.
  const isRevision = Object.keys(SIDES).every((side) => !isReplaced(shown[side], draft[side]));
  const others = state.drafts.filter(
    ({ id }) => id !== draft.id && !(isRevision && id === scoredFrom),
  );
  keepDrafts([draft, ...others].slice(0, MOST_DRAFTS));
  return draft;
}

/** The typed pair before the one on show. After the oldest comes the latest again. */
export function typedBefore(shown) {
  const typed = state.drafts
    .filter((draft) => draft.isTyped)
    .filter((draft, place, all) => all.findIndex((one) => hasSameGraphs(one, draft)) === place);
  const place = typed.findIndex((draft) => hasSameGraphs(draft, shown));
  return [...typed.slice(place + 1), ...typed].find((draft) => !hasSameGraphs(draft, shown));
}
