// Who may use the server. For admins.

import { useState } from "preact/hooks";
import { call, send } from "../core/api.js";
import { moment } from "../core/format.js";
import { html } from "../core/html.js";
import { useAction, useGet } from "../core/resource.js";
import {
  Button,
  Card,
  Copyable,
  Failure,
  Field,
  Form,
  NOT_BLANK,
  Note,
  Switch,
} from "../widgets/basics.js";
import { LoadedTable, textColumn } from "../widgets/table.js";

async function revoke({ id, person, admin }, tokens) {
  const others = tokens.filter((token) => !token.revoked && token.id !== id);
  const warnings = [
    `Revoke this token of ${person}?`,
    !others.some((token) => token.person === person) &&
      "It is their last, so their jobs are stopped.",
    admin &&
      !others.some((token) => token.admin) &&
      "It is the last admin token. A server that needs tokens then has no admin until it is restarted.",
  ];
  if (confirm(warnings.filter(Boolean).join(" "))) await send(`tokens/${id}`, { method: "DELETE" });
}

function NewToken({ tokens }) {
  const [person, setPerson] = useState("");
  const [admin, setAdmin] = useState(false);
  const [made, setMade] = useState([]);
  const action = useAction();

  async function create() {
    const json = JSON.stringify({ person: person.trim(), admin });
    setMade([await call("tokens", { json }), ...made]);
    setPerson("");
    setAdmin(false);
  }

  const isValid = ({ id }) => !tokens.find((token) => token.id === id)?.revoked;
  const secret = ({ id, person: holder, token }) => html`
    <div key=${id} class="stack tight">
      <p class="remark">This is the token of ${holder}. Copy it now: it cannot be shown again.</p>
      <${Copyable} label="The new token" text=${token} />
    </div>`;
  return html`
    <${Form} class="toolbar" onSubmit=${() => action.run(create)}>
      <${Field} label="Person or team" required ...${NOT_BLANK} value=${person} onChange=${setPerson} />
      <${Switch} label="Admin" isOn=${admin} onChange=${setAdmin} />
      <button class="primary">Create token</button>
      ${
        tokens.some((token) => token.person === person.trim()) &&
        html`<${Note}>This name has a token already. Both will share its jobs and limits.<//>`
      }
    <//>
    <${Failure} action=${action} />
    ${made.filter(isValid).map(secret)}`;
}

export function Tokens() {
  const tokens = useGet("tokens", {}, { live: true, every: () => 10_000 });
  const action = useAction();
  const button = (token) =>
    token.revoked
      ? "revoked"
      : html`<${Button} class="link" onClick=${() => action.run(() => revoke(token, tokens.data))}>Revoke<//>`;
  const columns = [
    textColumn("Person", ({ person, admin }) => (admin ? `${person} (admin)` : person)),
    textColumn("Id", ({ id }) => html`<code>${id}</code>`),
    textColumn("Created", ({ created }) => moment(created)),
    textColumn("Last used", ({ last_used: time }) =>
      time ? moment(time) : "not since the server started",
    ),
    { name: "", cell: button, class: "actions" },
  ];
  return html`
    <${Card} id="tokens" title="Tokens">
      <${NewToken} tokens=${tokens.data ?? []} />
      <${Failure} action=${action} />
      <${LoadedTable} resource=${tokens} columns=${columns} keyOf=${({ id }) => id} />
    <//>`;
}
