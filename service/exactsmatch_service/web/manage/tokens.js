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
  Loaded,
  NOT_BLANK,
  Note,
  Switch,
} from "../widgets/basics.js";
import { Table, textColumn } from "../widgets/table.js";

async function revoke({ id, person }) {
  const question = `Revoke this token of ${person}? If it is their last, their jobs are stopped.`;
  if (confirm(question)) await send(`tokens/${id}`, { method: "DELETE" });
}

function NewToken({ tokens }) {
  const [person, setPerson] = useState("");
  const [admin, setAdmin] = useState(false);
  const [made, setMade] = useState(null);
  const action = useAction();

  async function create() {
    setMade(await call("tokens", { json: JSON.stringify({ person: person.trim(), admin }) }));
    setPerson("");
    setAdmin(false);
  }

  const isValid = made && !tokens?.find(({ id }) => id === made.id)?.revoked;
  return html`
    <${Form} class="toolbar" onSubmit=${() => action.run(create)}>
      <${Field} label="Person or team" required ...${NOT_BLANK} value=${person} onChange=${setPerson} />
      <${Switch} label="Admin" isOn=${admin} onChange=${setAdmin} />
      <button class="primary">Create token</button>
    <//>
    <${Failure} action=${action} />
    ${
      isValid &&
      html`
      <p class="remark">This is the token of ${made.person}. Copy it now: it cannot be shown again.</p>
      <${Copyable} key=${made.id} label="The new token" text=${made.token} />`
    }`;
}

export function Tokens() {
  const tokens = useGet("tokens", {}, { live: true, every: () => 10_000 });
  const action = useAction();
  const button = (token) =>
    token.revoked
      ? "revoked"
      : html`<${Button} class="link" onClick=${() => action.run(() => revoke(token))}>Revoke<//>`;
  const columns = [
    textColumn("Person", ({ person, admin }) => (admin ? `${person} (admin)` : person)),
    textColumn("Id", ({ id }) => html`<code>${id}</code>`),
    textColumn("Created", ({ created }) => moment(created)),
    textColumn("Last used", ({ last_used: time }) =>
      time ? moment(time) : "not since the server started",
    ),
    { name: "", cell: button, class: "actions" },
  ];
  const draw = (rows) =>
    rows.length
      ? html`<${Table} columns=${columns} rows=${rows} keyOf=${({ id }) => id} />`
      : html`<${Note}>There are none.<//>`;
  return html`
    <${Card} id="tokens" title="Tokens">
      <${NewToken} tokens=${tokens.data} />
      <${Failure} action=${action} />
      <${Loaded} resource=${tokens}>${draw}<//>
    <//>`;
}
