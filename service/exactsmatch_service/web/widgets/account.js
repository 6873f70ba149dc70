// Says who is signed in, and takes a token.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { setSteps } from "../core/address.js";
import { send } from "../core/api.js";
import { html } from "../core/html.js";
import { useAction } from "../core/resource.js";
import { BLANK_CORPUS_FORM, state, update } from "../core/state.js";
import { askForToken, forgetEndedLink, forgetTokens, signIn } from "../core/token.js";
import { keepDrafts } from "../pair/drafts.js";
import { Button, Card, Failure, Field, Form, Note } from "./basics.js";

const WHERE_FROM = html`
  The server's admin gives out tokens. If you started the server, open the link that${" "}
  <code>exactsmatch page</code> prints.`;

export function Account({ account }) {
  const who = account?.person ? `${account.person}${account.admin ? " (admin)" : ""}` : "Guest";
  return html`
    <div class="account">
      ${account && html`<span id="who" class="muted" title=${who}>${who}</span>`}
      <${Button} class="quiet" onClick=${() => askForToken()}>Token<//>
    </div>`;
}

export const EndedLinkNotice = () =>
  state.hasOwnersLinkEnded &&
  !state.token &&
  html`
    <p class="remark warning" role="status">
      The server has restarted, which ended the owner's link. Your jobs are kept.${" "}
      To see them, open the link that <code>exactsmatch page</code> prints.${" "}
      <${Button} class="link" onClick=${forgetEndedLink}>Go on as a guest<//>
    </p>`;

export function SignInCard({ title, asksAtOnce }) {
  useLayoutEffect(() => {
    if (asksAtOnce && state.tokenPrompt == null) askForToken("This server needs a token.");
  }, []);
  return html`
    <${Card} title=${title}>
      <${Note}>${WHERE_FROM}<//>
      <div><${Button} class="primary" onClick=${() => askForToken()}>Enter a token<//></div>
    <//>`;
}

export function TokenDialog() {
  const dialog = useRef();
  const [typed, setTyped] = useState("");
  const action = useAction();
  const close = () => dialog.current?.close();
  useLayoutEffect(() => dialog.current.showModal(), []);

  async function check() {
    const token = encodeURIComponent(typed.trim());
    await send("me", { token });
    if (dialog.current?.open) signIn(token);
    close();
  }

  /** The next person at this computer finds nothing of the last one's in the page. */
  function signOut() {
    forgetTokens();
    keepDrafts([]);
    update({ corpusForm: BLANK_CORPUS_FORM, draftResult: {} });
    for (const view of Object.keys(state.steps)) setSteps(view, [], { replace: true });
    close();
  }

  return html`
    <dialog ref=${dialog} aria-labelledby="token-title" onClose=${() => update({ tokenPrompt: null })}>
      <${Form} class="stack" onSubmit=${() => action.run(check)}>
        <h2 id="token-title">Your token</h2>
        <${Note}>${state.tokenPrompt} ${WHERE_FROM}<//>
        <${Field} label="Token" type="password" class="wide" required pattern=".*\\S.*"
          value=${typed} onChange=${setTyped} />
        <${Failure} action=${action} />
        <div class="toolbar">
          <button class="primary">Use token</button>
          <${Button} onClick=${close}>Cancel<//>
          ${state.token && html`<${Button} class="push" onClick=${signOut}>Sign out<//>`}
        </div>
      <//>
    </dialog>`;
}
