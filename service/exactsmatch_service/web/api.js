// Calls the public API, and asks for a token when the server wants one.

const dialog = document.getElementById("token-dialog");
let asking = null;

/** Resolves to whether a token was entered. It is kept for this tab only. */
export function askForToken(reason) {
  asking ??= new Promise((resolve) => {
    const field = dialog.querySelector("input");
    document.getElementById("token-reason").textContent = reason;
    dialog.returnValue = field.value = "";
    dialog.onclose = () => {
      const entered = dialog.returnValue === "use";
      if (entered) sessionStorage.setItem("token", encodeURIComponent(field.value.trim()));
      asking = null;
      resolve(entered);
    };
    dialog.showModal();
  });
  return asking;
}

/** A refusal throws an Error that has the problem document's fields. */
export async function send(path, { method, body, query } = {}) {
  const token = sessionStorage.getItem("token");
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const asJson = body && !(body instanceof FormData);
  if (asJson) headers["Content-Type"] = "application/json";
  const answer = await fetch(`v1/${path}${query ? `?${new URLSearchParams(query)}` : ""}`, {
    method: method ?? (body ? "POST" : "GET"),
    headers,
    body: asJson ? JSON.stringify(body) : body,
  }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (answer.ok) return answer;
  if (answer.status === 401) {
    const reason = token ? "That token is unknown or revoked." : "This server needs a token from its admin.";
    if (token !== sessionStorage.getItem("token") || (await askForToken(reason))) {
      return send(path, { method, body, query });
    }
  }
  const refusal = await answer.json().catch(() => ({ detail: `The server answered ${answer.status}.` }));
  throw Object.assign(new Error(refusal.detail), refusal);
}

export const call = async (path, options) => (await send(path, options)).json();
