// Who the page acts as. A typed token is kept for its tab, and the owner's for all tabs.

import { update } from "./state.js";

const TYPED = "token";
const OWNERS = "owner-token";

function readToken() {
  update({ token: sessionStorage.getItem(TYPED) || localStorage.getItem(OWNERS) });
}

/** Whether `hash` is the owner's link, whose token lasts until the server stops. */
export function takeOwnersToken(hash) {
  // Any other token could come from a stranger's link, and would send uploads to their account.
  const token = hash.match(/^#token=(xsm_owner_[\w-]+)$/)?.[1];
  if (!token) return false;
  localStorage.setItem(OWNERS, token);
  sessionStorage.removeItem(TYPED);
  readToken();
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

export const askForToken = (reason = "") => update({ tokenPrompt: reason });

/** The owner's token ends at each restart, which is no cause for alarm. */
export function dropRefusedToken(token) {
  if (token === sessionStorage.getItem(TYPED)) askForToken("Your token is unknown or revoked.");
  forgetToken(token);
}

addEventListener("storage", readToken);
readToken();
