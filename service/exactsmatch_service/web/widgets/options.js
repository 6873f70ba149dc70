// A control for each option in the server's schema. `values` has only those that are not at their
// defaults, and exactly those are listed and sent.

import { useId, useRef } from "preact/hooks";
import { html } from "../core/html.js";
import { familyOfOption, fitsFamily } from "../core/metrics.js";
import { Button, Switch } from "./basics.js";
import { useOneTabStop } from "./focus.js";

const withoutNull = (schema) => schema.anyOf?.find((choice) => choice.type !== "null") ?? schema;
const isDefault = (value, schema) =>
  value == null || value.length === 0 || value === schema?.default;

/** The values that `schemas` offers and that are not at their defaults. */
export const changedAmong = (values, schemas) =>
  Object.fromEntries(
    Object.entries(values).filter(
      ([name, value]) => Object.hasOwn(schemas, name) && !isDefault(value, schemas[name]),
    ),
  );

export function optionText([name, value]) {
  if (typeof value === "boolean") return `${name}: ${value ? "yes" : "no"}`;
  return `${name}: ${[value].flat().join(", ")}`;
}

function Several({ name, schema, value, family, onChange }) {
  const chosen = [value ?? []].flat();
  const isOffered = (choice) => chosen.includes(choice) || fitsFamily(choice, family);
  const toggle = (choice) => (isOn) =>
    onChange(isOn ? [...chosen, choice] : chosen.filter((one) => one !== choice));
  const box = (choice) =>
    html`<${Switch} label=${choice} isOn=${chosen.includes(choice)} onChange=${toggle(choice)} />`;
  return html`
    <fieldset class="option several" ...${useOneTabStop()}>
      <legend>${name}</legend>
      <div class="toolbar">${withoutNull(schema).items.enum.filter(isOffered).map(box)}</div>
      <span class="muted">${schema.description}</span>
    </fieldset>`;
}

function Single({ name, schema, value, onChange }) {
  const id = useId();
  const { type, enum: choices } = withoutNull(schema);
  const shared = { id, "aria-describedby": `${id}-help` };
  const shown = value ?? schema.default ?? "";
  let control;
  if (choices) {
    control = html`
      <select ...${shared} value=${shown} onChange=${({ target }) => onChange(target.value)}>
        ${schema.default == null && html`<option value="">not set</option>`}
        ${choices.map((choice) => html`<option value=${choice}>${choice}</option>`)}
      </select>`;
  } else if (type === "boolean") {
    control = html`
      <input ...${shared} type="checkbox" checked=${shown} onChange=${({ target }) => onChange(target.checked)} />`;
  } else {
    // A number stays text as it is typed. The server checks it, and says what is wrong.
    control = html`
      <input
        ...${shared}
        inputmode=${type === "string" ? "text" : "decimal"}
        autocomplete="off"
        placeholder=${schema.default ?? ""}
        value=${String(value ?? "")}
        onInput=${({ target }) => onChange(target.value)}
      />`;
  }
  return html`
    <div class="option">
      <span class="inline"><label for=${id}>${name}</label>${control}</span>
      <span class="muted" id="${id}-help">${schema.description}</span>
    </div>`;
}

/** Where the graphs' `family` is known, other frameworks' options and metrics are left out. */
export function Options({ schemas, values, family, onChange }) {
  const summary = useRef();
  function set(name, value) {
    const { [name]: _, ...others } = values;
    onChange(isDefault(value, schemas[name]) ? others : { ...values, [name]: value });
  }
  const control = ([name, schema]) => {
    const Control = withoutNull(schema).type === "array" ? Several : Single;
    return html`
      <${Control} key=${name} name=${name} schema=${schema} value=${values[name]} family=${family}
        onChange=${(value) => set(name, value)} />`;
  };
  function reset(name) {
    summary.current.focus(); // since the button that has the focus is about to go
    set(name, null);
  }
  const chip = ([name, value]) => html`
    <${Button} key=${name} title="Back to the default" onClick=${() => reset(name)}>
      ${optionText([name, value])} <span aria-hidden="true">×</span>
    <//>`;
  const changed = Object.entries(values);
  const optionsFor = (...wanted) =>
    Object.entries(schemas).filter(([name]) => wanted.includes(familyOfOption(name)));
  const families = new Set(family ? [] : Object.keys(schemas).map(familyOfOption).filter(Boolean));
  const group = (one) => html`
    <details key=${one}>
      <summary>Only for ${one}</summary>
      <div class="option-grid">${optionsFor(one).map(control)}</div>
    </details>`;
  return html`
    <div class="options">
      <details>
        <summary ref=${summary}>Options${changed.length === 0 && html` <span class="muted">all at their defaults</span>`}</summary>
        <div class="option-grid">${optionsFor(null, family).map(control)}</div>
        ${[...families].map(group)}
      </details>
      <div class="chips" role="group" aria-label="Options that are set">${changed.map(chip)}</div>
    </div>`;
}
