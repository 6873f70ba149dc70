// Draws the whole page from the state, again after each change.

import { render } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LeaderboardView } from "./boards/view.js";
import { addressOf, followAddress } from "./core/address.js";
import { PATIENCE_MILLISECONDS, call } from "./core/api.js";
import { html } from "./core/html.js";
import { IsOnShow, useGet, useResource } from "./core/resource.js";
import { handFormTo, refresh, state, subscribe } from "./core/state.js";
import { CorpusView } from "./corpus/view.js";
import { ManageView } from "./manage/view.js";
import { PairView } from "./pair/view.js";
import { Account, EndedLinkNotice, SignInCard, TokenDialog } from "./widgets/account.js";
import { Loaded } from "./widgets/basics.js";

const POLL_MILLISECONDS = 5000;
const VIEWS = [
  { name: "pair", title: "Pair", View: PairView },
  { name: "corpus", title: "Corpus", View: CorpusView },
  { name: "leaderboard", title: "Leaderboards", View: LeaderboardView },
  { name: "manage", title: "Manage", View: ManageView },
];

function Header({ account }) {
  const link = ({ name, title }) => html`
    <a href=${addressOf(name, state.steps[name])} aria-current=${name === state.view ? "page" : null}>
      ${title}
    </a>`;
  return html`
    <header>
      <h1><img src="web/icon.svg" alt="" width="26" height="26" />exactsmatch</h1>
      <nav aria-label="Views">${VIEWS.map(link)}<a href="docs">API</a></nav>
      <${Account} account=${account} />
    </header>`;
}

/** A view that has been opened stays in place, and so keeps its order, its page and its forms. */
function Views({ account, schemas }) {
  const opened = useRef(new Set()).current.add(state.view);
  return VIEWS.filter(({ name }) => opened.has(name)).map(
    ({ name, title, View }) => html`
      <section key=${name} id=${name} aria-label=${title} hidden=${name !== state.view}>
        <${IsOnShow.Provider} value=${name === state.view}>
          <${View} steps=${state.steps[name]} account=${account} schemas=${schemas} />
        <//>
      </section>`,
  );
}

function Session() {
  // Asking again and again notices a revoked token, and a connection that has gone silent.
  const loadAccount = (signal) => call("me", { signal, patience: PATIENCE_MILLISECONDS });
  const account = useResource("me", loadAccount, { live: true, every: () => POLL_MILLISECONDS });
  const person = account.data?.person;
  useLayoutEffect(() => void (person && handFormTo(person)), [person]);
  const schemas = useGet("options");
  const views = () => html`
    <${Loaded} resource=${schemas}>
      ${() => html`<${Views} account=${account.data} schemas=${schemas.data} />`}
    <//>`;
  return html`
    <${Header} account=${account.data} />
    ${
      state.isUnreachable &&
      html`<p class="banner" role="alert">
      The server cannot be reached, so this may be out of date. Trying again…
    </p>`
    }
    <main class="stack">
      <${EndedLinkNotice} />
      ${
        account.error?.status === 401
          ? html`<${SignInCard} title="This server needs a token" asksAtOnce />`
          : html`<${Loaded} resource=${account}>${views}<//>`
      }
    </main>`;
}

function App() {
  const [, setDrawn] = useState(state);
  useLayoutEffect(() => subscribe(setDrawn), []);
  // The key lets nothing that was loaded for one person outlast their token.
  return html`
    <${Session} key=${state.token} />
    ${state.tokenPrompt != null && html`<${TokenDialog} />`}`;
}

followAddress();
addEventListener("focus", refresh);
addEventListener("online", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
render(html`<${App} />`, document.getElementById("app"));
