// The stored references, which their organisers can change and delete.

import { useState } from "preact/hooks";
import { addressOf } from "../core/address.js";
import { send } from "../core/api.js";
import { amount, counted } from "../core/format.js";
import { html } from "../core/html.js";
import { useAction, useGet } from "../core/resource.js";
import { Button, Card, Failure, Form, Loaded, Note } from "../widgets/basics.js";
import { deadlineText, fixedOptionsText, isOrganiser } from "../widgets/rules.js";
import { Table, numberColumn, textColumn } from "../widgets/table.js";
import { TaskRules, fieldsOf, rulesOf } from "./task_rules.js";

function ChangeRules({ reference, onDone }) {
  const [atFirst] = useState(rulesOf(reference));
  const [rules, setRules] = useState(atFirst);
  const action = useAction();

  async function save() {
    // Only what was changed here, so as not to undo what another organiser has done meanwhile.
    const before = fieldsOf(atFirst, reference.hidden);
    const changed = Object.entries(fieldsOf(rules, reference.hidden)).filter(
      ([name, value]) => value !== before[name],
    );
    await send(`references/${reference.name}`, {
      method: "PATCH",
      json: JSON.stringify(Object.fromEntries(changed)),
    });
    onDone();
  }

  return html`
    <${Form} id="change-rules" class="stack" onSubmit=${() => action.run(save)}>
      <h3>The rules of ${reference.name}</h3>
      <${TaskRules} rules=${rules} isHidden=${reference.hidden} onChange=${setRules} />
      <${Failure} action=${action} />
      <div class="toolbar"><button class="primary">Save</button><${Button} onClick=${onDone}>Cancel<//></div>
    <//>`;
}

async function deleteReference({ name }) {
  if (!confirm(`Delete ${name}, with its leaderboard and its list of submissions?`)) return;
  await send(`references/${name}`, { method: "DELETE" });
}

const summaryOf = (reference, schemas) =>
  [
    reference.hidden && `${counted(reference.daily_limit, "submission")} a day.`,
    deadlineText(reference),
    reference.best_only && "Each person's best run is ranked.",
    fixedOptionsText(reference, schemas),
  ]
    .filter(Boolean)
    .join(" ");

export function ReferenceList({ account, schemas }) {
  const references = useGet("references", {}, { live: true });
  const [changedName, setChangedName] = useState(null);
  const changed = references.data?.find(({ name }) => name === changedName);
  const action = useAction();

  const buttons = (reference) =>
    isOrganiser(account, reference) &&
    html`
      <${Button} class="link" onClick=${() => setChangedName(reference.name)}>Change<//>
      <${Button} class="link" onClick=${() => action.run(() => deleteReference(reference))}>Delete<//>`;
  const columns = [
    textColumn("Name", ({ name }) => html`<a href=${addressOf("leaderboard", [name])}>${name}</a>`),
    textColumn("Kind", ({ hidden, family }) => `${hidden ? "hidden" : "open"}, ${family}`),
    numberColumn("Graphs", ({ graphs }) => amount(graphs)),
    textColumn("Owner", ({ person }) => person),
    textColumn("Rules", (reference) => summaryOf(reference, schemas)),
    { name: "", cell: buttons, class: "actions" },
  ];
  const draw = (rows) =>
    rows.length
      ? html`<${Table} columns=${columns} rows=${rows} keyOf=${({ name }) => name} />`
      : html`<${Note}>There are none.<//>`;
  return html`
    <${Card} id="references" title="References">
      <${Failure} action=${action} />
      <${Loaded} resource=${references}>${draw}<//>
      ${changed && html`<${ChangeRules} key=${changed.name} reference=${changed} onDone=${() => setChangedName(null)} />`}
    <//>`;
}
