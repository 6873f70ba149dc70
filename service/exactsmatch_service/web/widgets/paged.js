// A table whose rows come from the server a page at a time.

import { useLayoutEffect, useState } from "preact/hooks";
import { jsonOf, pathWith, send } from "../core/api.js";
import { html } from "../core/html.js";
import { useResource } from "../core/resource.js";
import { Loaded, Note } from "./basics.js";
import { Pager, Table } from "./table.js";

/** Loads the pages of a route that gives a list, and its length in a header. */
export const pagesOf = (path, query) => async (offset, limit, signal) => {
  const answer = await send(pathWith(path, { ...query, offset, limit }), { signal });
  return { rows: await jsonOf(answer), total: Number(answer.headers.get("X-Total-Count")) };
};

/**
 * `load(offset, limit, signal)` gives `rows` and their `total`. Another `source` starts again at
 * the first page. `following` has the options of `useResource`, and the rest is for `Table`.
 */
export function PagedTable({ source, load, size, following, empty, children, ...table }) {
  const [wanted, setWanted] = useState({ source, offset: 0 });
  const offset = wanted.source === source ? wanted.offset : 0;
  const turn = (next) => setWanted({ source, offset: next });
  const loadPage = async (signal) => ({ ...(await load(offset, size, signal)), offset });
  const resource = useResource(`${source} ${offset}`, loadPage, following);

  // The last row of the last page can be deleted.
  const isPastTheEnd = offset > 0 && resource.data?.rows.length === 0;
  useLayoutEffect(() => void (isPastTheEnd && turn(offset - size)));

  const draw = ({ rows, ...page }, isStale) =>
    page.total === 0
      ? html`<${Note}>${empty}<//>`
      : html`
          <div class="toolbar">
            ${children}
            <${Pager} page=${{ ...page, count: rows.length }} offset=${offset} size=${size} onTurn=${turn} />
          </div>
          <${Table} rows=${rows} isStale=${isStale} ...${table} />`;
  return html`<${Loaded} resource=${resource} keepsPrevious>${draw}<//>`;
}
