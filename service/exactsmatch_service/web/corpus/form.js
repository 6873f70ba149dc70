// Submits a corpus as a job, and never twice by accident.

import { useState } from "preact/hooks";
import { setSteps } from "../core/address.js";
import { html } from "../core/html.js";
import { state, update } from "../core/state.js";
import { Choice, Field, Form, Loaded, NOT_BLANK, Note, isFailed } from "../widgets/basics.js";
import { FileField, GoldFiles, useUpload } from "../widgets/files.js";
import { Options, changedAmong } from "../widgets/options.js";
import { contentText, rulesText, useReferences } from "../widgets/rules.js";
import { rememberGuestJob } from "./guests.js";
import { submitOnce } from "./submitting.js";

const change = (changes) => update({ corpusForm: { ...state.corpusForm, ...changes } });

function schemasFor(reference, schemas) {
  if (reference?.hidden) return schemas.hidden_reference;
  return reference?.options ? schemas.fixed_reference : schemas.corpus;
}

function fieldsOf({ pred, gold, lengths, reference, run }) {
  if (!pred.length) throw new Error("Choose the file with the predictions.");
  if (reference) return { pred, reference, run: run.trim() };
  if (!gold.length) throw new Error("Choose the gold file, or a reference.");
  return { pred, gold, lengths };
}

function ReferenceFields({ form, references, reference }) {
  const listed = references.map(({ name, hidden }) => [name, hidden ? `${name} (hidden)` : name]);
  const gone =
    form.reference && !reference ? [[form.reference, `${form.reference} (not found)`]] : [];
  return html`
    <${Choice} label="Reference" options=${[["", "none: use a gold file"], ...listed, ...gone]}
      value=${form.reference} onChange=${(name) => change({ reference: name })} />
    ${
      form.reference &&
      html`
      <${Field} label="Run name" name="run" placeholder="for the leaderboard" ...${NOT_BLANK}
        required=${reference?.hidden} value=${form.run} onChange=${(run) => change({ run })} />`
    }`;
}

export function CorpusForm({ account, schemas, shownId }) {
  const form = state.corpusForm;
  const references = useReferences(account);
  const reference = references.data?.find(({ name }) => name === form.reference);
  const offered = schemasFor(reference, schemas);
  const options = changedAmong(form.options, offered);
  const upload = useUpload(account, change);

  const [submitted, setSubmitted] = useState({});

  async function submit() {
    const job = await submitOnce(
      upload.send,
      { ...fieldsOf(form), ...options },
      account.person,
      reference,
    );
    if (account.person == null) rememberGuestJob(job.id);
    setSubmitted(job);
    setSteps("corpus", [job.id]);
  }

  function setOptions(changed) {
    const notOffered = Object.entries(form.options).filter(([name]) => !(name in offered));
    change({ options: { ...Object.fromEntries(notOffered), ...changed } });
  }

  const isBlocked = upload.isBusy || reference?.submissions_left === 0;
  return html`
    <${Form} id="corpus-form" class="card" onSubmit=${() => isBlocked || upload.run(submit)}>
      <div class="columns narrow">
        <${FileField} name="pred" label="Predictions" files=${form.pred} onChange=${(pred) => change({ pred })} />
        ${!form.reference && html`<${GoldFiles} form=${form} change=${change} />`}
      </div>
      ${
        (references.data?.length > 0 || form.reference) &&
        html`
        <div class="toolbar">
          <${ReferenceFields} form=${form} references=${references.data ?? []} reference=${reference} />
        </div>`
      }
      ${isFailed(references) && html`<${Loaded} resource=${references}>${() => null}<//>`}
      ${reference && html`<p id="rules" class="remark">${contentText(reference)} ${rulesText(reference, schemas)}</p>`}
      <${Options} schemas=${offered} values=${options} family=${reference?.family} onChange=${setOptions} />
      <div class="toolbar">
        <button class="primary" aria-disabled=${isBlocked}>Score corpus</button>
        ${
          submitted.isRepeat &&
          submitted.id === shownId &&
          html`<${Note}>These files and options were sent before, so this is the same job.<//>`
        }
      </div>
      ${upload.status}
    <//>`;
}
