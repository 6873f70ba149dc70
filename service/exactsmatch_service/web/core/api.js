// Calls the public API. A refusal throws an Error that has the problem document's fields.

import { refresh, state, update } from "./state.js";
import { dropRefusedToken } from "./token.js";

export const UNREACHABLE = 0;
export const PATIENCE_MILLISECONDS = 8000;
const BAD_GATEWAY = 502;
const STOPPED = "Stopped. If all had been sent by then, the server may still accept it.";

const authorisation = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/** The state ends with the next answer, which the page keeps asking for. */
function unreachable() {
  if (!state.isUnreachable) update({ isUnreachable: true });
  return Object.assign(new Error("The server could not be reached."), { status: UNREACHABLE });
}

/** The answer, if it is a success. `body` is a Blob, since a connection can end within it. */
async function checked(answer, token) {
  if (answer.status === BAD_GATEWAY) throw unreachable();
  if (state.isUnreachable) update({ isUnreachable: false });
  if (answer.status < 400) return answer;
  if (answer.status === 401 && token && token === state.token) dropRefusedToken(token);
  const refusal = await jsonOf(answer).catch(() => ({}));
  const detail = refusal.detail ?? `The server answered ${answer.status}.`;
  throw Object.assign(new Error(detail), refusal, { status: answer.status });
}

export const jsonOf = async (answer) => JSON.parse(await answer.body.text());

export function pathWith(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

/**
 * Resolves to the answer's `status`, `headers` and `body`. `json` is the text to send. The server
 * counts as unreachable after `patience` milliseconds, if that is given.
 */
export async function send(path, { method, json, signal, patience, token = state.token } = {}) {
  let answer;
  try {
    const response = await fetch(`v1/${path}`, {
      method: method ?? (json ? "POST" : "GET"),
      headers: { ...authorisation(token), ...(json && { "Content-Type": "application/json" }) },
      body: json,
      cache: "no-store",
      signal: AbortSignal.any([signal, patience && AbortSignal.timeout(patience)].filter(Boolean)),
    });
    answer = { status: response.status, headers: response.headers, body: await response.blob() };
  } catch (error) {
    if (signal?.aborted) throw error;
    if (error.name === "TimeoutError") refresh(); // other requests hang on the same connection
    throw unreachable();
  }
  return checked(answer, token);
}

export const call = async (path, options) => jsonOf(await send(path, options));

/** Posts a FormData. Unlike fetch, XMLHttpRequest tells how much of it has gone. */
export async function upload(path, form, { headers, onProgress, signal }) {
  const token = state.token;
  const request = new XMLHttpRequest();
  request.open("POST", `v1/${path}`);
  request.responseType = "blob";
  for (const header of Object.entries({ ...authorisation(token), ...headers })) {
    request.setRequestHeader(...header);
  }
  await new Promise((resolve, reject) => {
    request.upload.onprogress = ({ loaded, total }) => onProgress({ done: loaded, total });
    request.onload = resolve;
    request.onerror = () => reject(unreachable());
    request.onabort = () => reject(new Error(STOPPED));
    signal.addEventListener("abort", () => request.abort());
    if (signal.aborted) request.onabort();
    else request.send(form);
  });
  return jsonOf(await checked({ status: request.status, body: request.response }, token));
}
