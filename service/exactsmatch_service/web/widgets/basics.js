// The small pieces that every view uses.

import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { UNREACHABLE } from "../core/api.js";
import { html } from "../core/html.js";

export const Card = ({ title, children, ...attributes }) =>
  html`<div class="card" ...${attributes}>${title && html`<h2>${title}</h2>`}${children}</div>`;

export const Button = ({ children, ...attributes }) =>
  html`<button type="button" ...${attributes}>${children}</button>`;

export const Note = ({ children }) => html`<p class="muted">${children}</p>`;

export const Problem = ({ message, children }) =>
  html`<div class="problem" role="alert"><p>${message}</p>${children}</div>`;

/** Why an action failed, if it did. */
export const Failure = ({ action }) =>
  action.error && html`<${Problem} message=${action.error.message} />`;

/** A bar, which fills if `progress` has a total. */
export const Busy = ({ text, progress, children }) => html`
  <div class="toolbar busy">
    ${
      progress?.total
        ? html`<progress key="known" aria-label="Progress" max=${progress.total} value=${progress.done} />`
        : html`<progress key="unknown" aria-label="Progress" />`
    }
    <span class="muted" role="status">${text}</span>
    ${children}
  </div>`;

export const isFailed = ({ error }) => Boolean(error) && error.status !== UNREACHABLE;

const FINAL_STATUSES = [403, 404, 410, 413, 422];

export const TryAgain = ({ error, onClick }) =>
  !FINAL_STATUSES.includes(error.status) && html`<${Button} onClick=${onClick}>Try again<//>`;

/**
 * A resource's data, drawn by the function that is the child, or else the state that it is in.
 * With `keepsPrevious`, the last key's data stays while the next loads, and is drawn as stale.
 */
export function Loaded({ resource, busy, keepsPrevious, children: draw }) {
  const { error, retry } = resource;
  const data = resource.data ?? (keepsPrevious ? resource.previous : undefined);
  const problem =
    isFailed(resource) &&
    html`<${Problem} message=${error.message}><${TryAgain} error=${error} onClick=${retry} /><//>`;
  const waiting = !problem && (busy ?? html`<${Busy} text="Loading…" />`);
  return [problem, data === undefined ? waiting : draw(data, !resource.data)];
}

/** Each option is a value, or a value and its text. */
export function Choice({ label, options, value, onChange }) {
  const id = useId();
  const items = options.map((option) => {
    const [own, text] = Array.isArray(option) ? option : [option, option];
    return html`<option key=${own} value=${own}>${text}</option>`;
  });
  return html`
    <span class="inline">
      <label for=${id}>${label}</label>
      <select id=${id} value=${value} onChange=${(event) => onChange(event.target.value)}>
        ${items}
      </select>
    </span>`;
}

export const Switch = ({ label, isOn, onChange, ...attributes }) => html`
  <label class="inline">
    <input
      type="checkbox"
      checked=${isOn}
      onChange=${(event) => onChange(event.target.checked)}
      ...${attributes}
    />
    ${label}
  </label>`;

export const Field = ({ label, value, onChange, ...attributes }) => html`
  <label class="inline">
    ${label}
    <input
      value=${value}
      autocomplete="off"
      onInput=${(event) => onChange(event.target.value)}
      ...${attributes}
    />
  </label>`;

export const NOT_BLANK = { pattern: ".*\\S.*", title: "A name cannot be blank.", maxlength: 120 };

export function Form({ onSubmit, children, ...attributes }) {
  const submit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  // The second click of a double click can come after the first one's work has ended.
  const ignoreRepeat = (event) => {
    if (event.detail > 1 && event.target.type === "submit") event.preventDefault();
  };
  return html`<form onSubmit=${submit} onClick=${ignoreRepeat} ...${attributes}>${children}</form>`;
}

/** Text to take away. It is also selected, as there is no clipboard without HTTPS or loopback. */
export function Copyable({ label, text }) {
  const field = useRef();
  const [copied, setCopied] = useState(null);
  const copy = () => {
    field.current.select();
    navigator.clipboard?.writeText(text).then(
      () => setCopied(text),
      () => setCopied(null),
    );
  };
  useLayoutEffect(() => field.current.select(), []);
  return html`
    <div class="toolbar">
      <input ref=${field} class="wide" aria-label=${label} readonly value=${text} />
      <${Button} onClick=${copy}>${navigator.clipboard ? "Copy" : "Select"}<//>
      <span class="muted" role="status">${copied === text && "Copied."}</span>
    </div>`;
}
