// A guest's jobs. The server lists none, since all guests are one to it, so the browser keeps their ids.

import { call } from "../core/api.js";

const KEY = "guest-jobs";

const remembered = () => JSON.parse(localStorage.getItem(KEY)) ?? [];
const remember = (ids) => localStorage.setItem(KEY, JSON.stringify(ids));

export const rememberGuestJob = (id) => remember([...new Set([id, ...remembered()])]);

/** Null for a job that has been deleted or has expired, which is then forgotten. */
async function jobUnlessGone(id, signal) {
  try {
    return await call(`jobs/${id}?pairs=false`, { signal });
  } catch (error) {
    if (error.status !== 404) throw error;
    remember(remembered().filter((other) => other !== id));
    return null;
  }
}

export async function pageOfGuestJobs(offset, limit, signal) {
  const ids = remembered();
  const rows = await Promise.all(
    ids.slice(offset, offset + limit).map((id) => jobUnlessGone(id, signal)),
  );
  return rows.includes(null) ? pageOfGuestJobs(offset, limit, signal) : { rows, total: ids.length };
}
