// Stores a gold corpus as a reference.

import { useState } from "preact/hooks";
import { html } from "../core/html.js";
import { Choice, Field, Form, Note } from "../widgets/basics.js";
import { GoldFiles, useUpload } from "../widgets/files.js";
import { Options, changedAmong } from "../widgets/options.js";
import { TaskRules, fieldsOf, rulesOf } from "./task_rules.js";

const KINDS = [
  ["open", "Open"],
  ["task", "Open, with fixed options"],
  ["hidden", "Hidden, with fixed options"],
];
const MEANINGS = {
  open: "Anyone with a token can see its graphs, and each run chooses its options.",
  task: "Anyone with a token can see its graphs. All runs are scored with the options below.",
  hidden: "Nobody sees its graphs, not even you. All runs are scored with the options below.",
};
const NAME = {
  pattern: "[A-Za-z0-9][A-Za-z0-9_.\\-]*",
  title: "Letters, digits, dots, hyphens and underscores, starting with a letter or a digit.",
  maxlength: 80,
};

function blankForm(schemas) {
  const defaults = Object.entries(schemas.reference_changes).map(([name, schema]) => [
    name,
    schema.default,
  ]);
  return {
    name: "",
    kind: "open",
    gold: [],
    lengths: [],
    options: {},
    rules: rulesOf(Object.fromEntries(defaults)),
  };
}

export function NewReference({ account, schemas }) {
  const [form, setForm] = useState(() => blankForm(schemas));
  const [added, setAdded] = useState(null);
  const change = (changes) => setForm((earlier) => ({ ...earlier, ...changes }));
  const upload = useUpload(account, change);
  const isHidden = form.kind === "hidden";
  const offered =
    form.kind === "open" ? schemas.gold_format : { ...schemas.task, ...schemas.gold_format };
  const options = changedAmong(form.options, offered);

  async function add() {
    setAdded(null);
    if (!form.gold.length) throw new Error("Choose the gold file.");
    const { name, gold, lengths } = form;
    // Giving one scoring option fixes them all, even if it is at its default.
    const fixing = form.kind === "task" && { convention: schemas.task.convention.default };
    const fields = {
      name,
      gold,
      lengths,
      hidden: isHidden,
      ...fieldsOf(form.rules, isHidden),
      ...fixing,
      ...options,
    };
    await upload.send("references", fields);
    setForm(blankForm(schemas));
    setAdded(name);
  }

  return html`
    <${Form} id="new-reference" class="card" onSubmit=${() => upload.run(add)}>
      <h2>Add a reference</h2>
      <div class="toolbar">
        <${Field} label="Name" required ...${NAME} value=${form.name} onChange=${(name) => change({ name })} />
        <${Choice} label="Kind" options=${KINDS} value=${form.kind} onChange=${(kind) => change({ kind })} />
        <${Note}>${MEANINGS[form.kind]}<//>
      </div>
      <div class="columns narrow"><${GoldFiles} form=${form} change=${change} /></div>
      <${TaskRules} rules=${form.rules} isHidden=${isHidden} onChange=${(rules) => change({ rules })} />
      <${Options} schemas=${offered} values=${options} onChange=${(changed) => change({ options: changed })} />
      <div class="toolbar">
        <button class="primary" aria-disabled=${upload.isBusy}>Add reference</button>
        <span class="muted" role="status">
          ${added ? `Added ${added}.` : "Its graphs, kind and options cannot be changed later."}
        </span>
      </div>
      ${upload.status}
    <//>`;
}
