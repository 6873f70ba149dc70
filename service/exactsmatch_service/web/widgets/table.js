// Tables, and turning their pages.

import { amount } from "../core/format.js";
import { html } from "../core/html.js";
import { Button, Loaded, Note } from "./basics.js";
import { useOneTabStop } from "./focus.js";

/**
 * A column has a `name` or a richer `heading`, a function from a row to its `cell` and, for figures, `isNumber`.
 * On a narrow screen each row wraps, with its columns' names, unless the table `fits` as it is.
 */
export function Table({ columns, rows, keyOf, fits, isStale, ...attributes }) {
  const classOf = (column) => (column.isNumber ? "number" : column.class);
  const heading = (column) =>
    html`<th class=${classOf(column)}>${column.heading ?? column.name}</th>`;
  const cellIn = (row) => (column) =>
    html`<td class=${classOf(column)} data-name=${column.name || null}>${column.cell(row) || null}</td>`;
  const line = (row, place) =>
    html`<tr key=${keyOf?.(row) ?? place}>${columns.map(cellIn(row))}</tr>`;
  return html`
    <div class=${isStale ? "scroll stale" : "scroll"} aria-busy=${isStale} ...${useOneTabStop()}>
      <table class=${fits ? null : "wraps"} ...${attributes}>
        <thead><tr>${columns.map(heading)}</tr></thead>
        <tbody>${rows.map(line)}</tbody>
      </table>
    </div>`;
}

/** A table of all the rows that a resource has. */
export const LoadedTable = ({ resource, ...table }) => html`
  <${Loaded} resource=${resource}>
    ${(rows) => (rows.length ? html`<${Table} rows=${rows} ...${table} />` : html`<${Note}>There are none.<//>`)}
  <//>`;

export const textColumn = (name, cell) => ({ name, cell });
export const numberColumn = (name, cell) => ({ name, cell, isNumber: true });

/** `page` has the `offset`, `count` and `total` of what is shown, and `offset` is what is wanted. */
export function Pager({ page, offset, size, onTurn }) {
  const shown = `${amount(page.offset + 1)} to ${amount(page.offset + page.count)}`;
  // Not `disabled`, which would take the focus from a button that has just been pressed.
  const turner = (text, wanted) => {
    const exists = wanted >= 0 && wanted < page.total;
    return html`<${Button} aria-disabled=${!exists} onClick=${() => exists && onTurn(wanted)}>${text}<//>`;
  };
  return html`
    <span class="toolbar">
      ${page.total > size && [turner("Previous", offset - size), turner("Next", offset + size)]}
      <span class="muted" role="status">${page.count > 0 && `${shown} of ${amount(page.total)}`}</span>
    </span>`;
}
