// Choosing files, and sending them.

import { useRef, useState } from "preact/hooks";
import { upload } from "../core/api.js";
import { counted, mebibytes } from "../core/format.js";
import { html } from "../core/html.js";
import { useAction } from "../core/resource.js";
import { Busy, Button, Failure } from "./basics.js";
import { chosenFiles, droppedFiles, pathOf } from "./folders.js";

const MOST_NAMES_SHOWN = 6;

function namesOf(files) {
  const [folder, inside] = pathOf(files[0]).split("/");
  if (inside) return `${folder}/ (${counted(files.length, "file")})`;
  const names = files.slice(0, MOST_NAMES_SHOWN).map((file) => file.name);
  const more = files.length - names.length;
  return names.join(", ") + (more ? ` and ${more} more` : "");
}

export function FileField({ name, label, hint, files, onChange }) {
  const [isUnderDrag, setUnderDrag] = useState(false);
  const folderInput = useRef();
  const isCorpus = name !== "lengths";
  const take = (chosen) => chosen.length && onChange(chosen);
  function choose({ target }) {
    take(chosenFiles(target));
    target.value = ""; // or choosing the same file again would not be noticed
  }
  function dragOver(event) {
    event.preventDefault();
    setUnderDrag(true);
  }
  function drop(event) {
    event.preventDefault();
    setUnderDrag(false);
    droppedFiles(event.dataTransfer).then(take);
  }
  return html`
    <div class=${isUnderDrag ? "drop over" : "drop"} onDragOver=${dragOver}
      onDragLeave=${() => setUnderDrag(false)} onDrop=${drop}>
      <label>
        <b>${label}</b>
        <input name=${name} type="file" multiple=${isCorpus} onChange=${choose} />
        ${
          files.length
            ? html`<span>${namesOf(files)}</span>`
            : html`<span class="muted">${hint ?? "Drop a file here, or click to choose one"}</span>`
        }
      </label>
      ${
        isCorpus &&
        html`
        <input ref=${folderInput} name="${name}-folder" type="file" webkitdirectory=${true} hidden onChange=${choose} />
        <${Button} class="quiet" aria-label="Choose a folder for ${label}" onClick=${() => folderInput.current.click()}>Folder…<//>`
      }
      ${
        files.length > 0 &&
        html`<${Button} class="quiet" aria-label="Remove the file for ${label}" onClick=${() => onChange([])}>×<//>`
      }
    </div>`;
}

/** The gold graphs and their lengths, in a `form` that `change` alters. */
export const GoldFiles = ({ form, change }) => html`
  <${FileField} name="gold" label="Gold" files=${form.gold} onChange=${(gold) => change({ gold })} />
  <${FileField} name="lengths" label="Sentence lengths" hint="Only for Chinese AMR without its sentences"
    files=${form.lengths} onChange=${(lengths) => change({ lengths })} />`;

/** A browser gives no access to a file that has changed since it was chosen. */
async function contentOf(file) {
  const content = await file.arrayBuffer().catch(() => null);
  return content?.byteLength === file.size ? new Blob([content]) : null;
}

async function formOf(fields, mostBytes, onUnreadable) {
  const parts = Object.entries(fields).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => [name, value]),
  );
  const size = parts.reduce((sum, [, value]) => sum + (value.size ?? 0), 0);
  if (size > mostBytes) {
    throw new Error(
      `The files have ${mebibytes(size)}, and an upload may have ${mebibytes(mostBytes)}.`,
    );
  }
  const form = new FormData();
  for (const [name, value] of parts) {
    if (!(value instanceof File)) form.append(name, value);
    else {
      const content = await contentOf(value);
      if (!content) {
        onUnreadable(name);
        throw new Error(`${value.name} has changed or cannot be read. Choose the file again.`);
      }
      form.append(name, content, pathOf(value));
    }
  }
  return form;
}

/**
 * An action that can `send(path, fields, headers)`, where a field may be a list of files, and whose
 * `status` can be drawn. `change` is called to empty a field whose file cannot be read.
 */
export function useUpload(account, change) {
  const action = useAction();
  const [progress, setProgress] = useState(null);
  const stop = useRef();

  function run(work) {
    return action.run(() => {
      setProgress(null);
      stop.current = new AbortController();
      return work();
    });
  }

  async function send(path, fields, headers) {
    const form = await formOf(fields, account.max_body_bytes, (name) => change({ [name]: [] }));
    return upload(path, form, { headers, onProgress: setProgress, signal: stop.current.signal });
  }

  const isSent = progress && progress.done === progress.total;
  const status = action.isBusy
    ? html`
        <${Busy} text=${isSent ? "Reading the files…" : "Uploading…"} progress=${isSent ? null : progress}>
          <${Button} onClick=${() => stop.current.abort()}>Stop<//>
        <//>`
    : html`<${Failure} action=${action} />`;
  return { run, send, status, isBusy: action.isBusy };
}
