// The one state that the page is drawn from. What the server knows is never copied into it.

export const BLANK_CORPUS_FORM = {
  pred: [],
  gold: [],
  lengths: [],
  reference: "",
  run: "",
  options: { fine_grained: true, intervals: true },
};

export let state = {
  view: "pair",
  /** What follows each view's name in its latest address. */
  steps: { pair: [], corpus: [], leaderboard: [], manage: [] },
  token: null,
  /** Whether the owner's link was in use, and the server no longer takes it. */
  hasOwnersLinkEnded: false,
  /** Why a token is being asked for, or null. */
  tokenPrompt: null,
  isUnreachable: false,
  /** Goes up whenever something may have changed on the server. */
  revision: 0,
  /** The pairs that were edited in this tab, the latest first. */
  drafts: JSON.parse(sessionStorage.getItem("drafts")) ?? [],
  /** Under the latest draft's id, the request whose result is shown below it. */
  draftResult: {},
  corpusForm: BLANK_CORPUS_FORM,
  /** The last person who was signed in. */
  formOwner: null,
};

const listeners = new Set();

export function update(changes) {
  state = { ...state, ...changes };
  for (const listener of listeners) listener(state);
}

/** Returns the function that ends the subscription. */
export function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const refresh = () => update({ revision: state.revision + 1 });

/** Files that were chosen as one person must not be submitted as another. */
export function handFormTo(person) {
  const isOwn = [null, person].includes(state.formOwner);
  update({ formOwner: person, corpusForm: isOwn ? state.corpusForm : BLANK_CORPUS_FORM });
}
