// The stored references, which their organisers can change and delete.

import { useLayoutEffect, useState } from "preact/hooks";
import { addressOf } from "../core/address.js";
import { send } from "../core/api.js";
import { amount } from "../core/format.js";
import { html } from "../core/html.js";
import { useAction } from "../core/resource.js";
import { Button, Card, Failure, Form } from "../widgets/basics.js";
import { isOrganiser, rulesText, useReferences } from "../widgets/rules.js";
import { LoadedTable, numberColumn, textColumn } from "../widgets/table.js";
import { TaskRules, fieldsOf, rulesOf } from "./task_rules.js";

function ChangeRules({ reference, onDone }) {
  const [atFirst] = useState(rulesOf(reference));
  const [rules, setRules] = useState(atFirst);
  const action = useAction();

  useLayoutEffect(() => {
    const opener = document.activeElement;
    document.querySelector("#change-rules input").focus();
    return () => opener.focus();
  }, []);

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
  const question =
    `Delete ${name}, with its leaderboard and its list of submissions? ` +
    "Jobs against it keep their scores, but their graphs and error tables can no longer be opened.";
  if (confirm(question)) await send(`references/${name}`, { method: "DELETE" });
}

export function ReferenceList({ account, schemas }) {
  const references = useReferences(account);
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
    textColumn("Rules", (reference) => rulesText(reference, schemas)),
    { name: "", cell: buttons, class: "actions" },
  ];
  return html`
    <${Card} id="references" title="References">
      <${Failure} action=${action} />
      <${LoadedTable} resource=${references} columns=${columns} keyOf=${({ name }) => name} />
      ${changed && html`<${ChangeRules} key=${changed.name} reference=${changed} onDone=${() => setChangedName(null)} />`}
    <//>`;
}
