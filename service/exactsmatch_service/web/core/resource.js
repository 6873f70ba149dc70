// What the server knows, loaded for as long as it is shown. An answer only ever appears under the
// key that it was asked for.

import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { UNREACHABLE, call, pathWith } from "./api.js";
import { refresh, state } from "./state.js";

export const IsOnShow = createContext(true);
const FIRST_RETRY_MILLISECONDS = 300;
const LONGEST_RETRY_MILLISECONDS = 4000;
const BUSY_STATUSES = [429, 503];

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

async function follow({ load, live, every, signal, report }) {
  let retryAfter = FIRST_RETRY_MILLISECONDS;
  while (!signal.aborted) {
    let wait;
    try {
      const data = await load(signal);
      report({ data, error: null });
      retryAfter = FIRST_RETRY_MILLISECONDS;
      wait = !document.hidden && every?.(data); // showing the tab again refreshes all
    } catch (error) {
      if (signal.aborted) return;
      if (error.status === UNREACHABLE || (live && BUSY_STATUSES.includes(error.status))) {
        report({ error }); // beside the data that there is
        wait = retryAfter;
        retryAfter = Math.min(2 * retryAfter, LONGEST_RETRY_MILLISECONDS);
      } else {
        report({ data: undefined, error });
        if (error.status === 404 && !live) refresh(); // what it belongs to may be gone too
      }
    }
    if (!wait) return;
    await pause(wait);
  }
}

/**
 * Calls `load(signal)` whenever `key` changes, unless that is null, and again if the server could
 * not be reached. Gives `data`, `error`, `retry` and the `previous` key's data.
 *
 * A `live` resource can change on the server. While it is on show, it is loaded again after every
 * action, and after the milliseconds that `every(data)` returns.
 */
export function useResource(key, load, { live = false, every } = {}) {
  const [outcome, setOutcome] = useState({});
  const [attempt, setAttempt] = useState(0);
  const isOnShow = useContext(IsOnShow);
  const isWanted = key != null && (isOnShow || !live);

  useLayoutEffect(() => {
    if (!isWanted) return undefined;
    const stop = new AbortController();
    const report = (changes) => {
      if (stop.signal.aborted) return;
      setOutcome((earlier) => ({ ...(earlier.key === key && earlier), key, ...changes }));
    };
    setOutcome((earlier) => (earlier.error && !live ? {} : earlier));
    follow({ load, live, every, signal: stop.signal, report });
    return () => stop.abort();
  }, [key, attempt, isWanted, live && state.revision]);

  const { data, error } = outcome.key === key ? outcome : {};
  return { data, error, previous: outcome.data, retry: () => setAttempt(attempt + 1) };
}

/** A resource that is one GET request. A `path` of null asks for nothing. */
export function useGet(path, query, options) {
  const address = path && pathWith(path, query);
  return useResource(address, (signal) => call(address, { signal }), options);
}

/** Something that a click starts. `run(work)` does nothing while the last work is under way. */
export function useAction() {
  const [{ isBusy, error }, setOutcome] = useState({});
  const isRunning = useRef(false);

  async function run(work) {
    if (isRunning.current) return;
    isRunning.current = true;
    setOutcome({ isBusy: true });
    try {
      await work();
      setOutcome({});
    } catch (failure) {
      setOutcome({ error: failure });
    }
    isRunning.current = false;
    refresh();
  }

  return { run, isBusy, error };
}
