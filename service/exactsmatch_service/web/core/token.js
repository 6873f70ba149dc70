// Who the page acts as. A typed token is kept for its tab, and the owner's for all tabs.

import { BLANK_CORPUS_FORM, state, update } from "./state.js";

const TYPED = "token";
const OWNERS = "owner-token";
const OWNERS_ENDED = "owner-token-ended";

function readToken() {
  const token = sessionStorage.getItem(TYPED) || localStorage.getItem(OWNERS);
  // Files that were chosen as one person must not be submitted as another.
  if (state.token && token && token !== state.token) update({ corpusForm: BLANK_CORPUS_FORM });
  update({ token, hasOwnersLinkEnded: localStorage.getItem(OWNERS_ENDED) != null });
}

/** Whether `hash` is the owner's link, whose token lasts until the server stops. */
export function takeOwnersToken(hash) {
  // Any other token could come from a stranger's link, and would send uploads to their account.
  const token = hash.match(/^#token=(xsm_owner_[\w-]+)$/)?.[1];
  if (!token) return false;
  localStorage.setItem(OWNERS, token);
  sessionStorage.removeItem(TYPED);
  forgetEndedLink();
  return true;
}

export function signIn(token) {
  sessionStorage.setItem(TYPED, token);
  readToken();
}

export function forgetToken(token) {
  if (token === sessionStorage.getItem(TYPED)) sessionStorage.removeItem(TYPED);
  if (token === localStorage.getItem(OWNERS)) localStorage.removeItem(OWNERS);
  readToken();
}

export function forgetEndedLink() {
  localStorage.removeItem(OWNERS_ENDED);
  readToken();
}

export const askForToken = (reason = "") => update({ tokenPrompt: reason });

export function dropRefusedToken(token) {
  if (token === sessionStorage.getItem(TYPED)) askForToken("Your token is unknown or revoked.");
  else localStorage.setItem(OWNERS_ENDED, "");
  forgetToken(token);
}

addEventListener("storage", readToken);
readToken();
