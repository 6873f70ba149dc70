// Who the page acts as. A typed token is kept for its tab, and the owner's for all tabs.

import { update } from "./state.js";

const TYPED = "token";
const OWNERS = "owner-token";
const OWNERS_ENDED = "owner-token-ended";

function readToken() {
  const token = sessionStorage.getItem(TYPED) || localStorage.getItem(OWNERS);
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

export function forgetTokens() {
  sessionStorage.removeItem(TYPED);
  localStorage.removeItem(OWNERS);
  readToken();
}

export function forgetEndedLink() {
  localStorage.removeItem(OWNERS_ENDED);
  readToken();
}

export const askForToken = (reason = "") => update({ tokenPrompt: reason });

export function dropRefusedToken(token) {
  if (token === sessionStorage.getItem(TYPED)) {
    sessionStorage.removeItem(TYPED);
    askForToken("Your token is unknown or revoked.");
  } else if (token === localStorage.getItem(OWNERS)) {
    localStorage.removeItem(OWNERS);
    localStorage.setItem(OWNERS_ENDED, "");
  }
  readToken();
}

addEventListener("storage", readToken);
readToken();
