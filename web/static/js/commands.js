// Sends commands to the table, and says so when one is refused.

import "./double-tap.js";

const TOAST_MS = 6000;
const PATIENCE_MS = 120_000; // Teaching a box is the slowest command.
const toastBox = document.getElementById("toast");
let toastTimer;

export function toast(words) {
  // Everything outside a modal dialog lies beneath it.
  (document.querySelector("dialog[open]") ?? document.body).append(toastBox);
  toastBox.textContent = words;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toastBox.textContent = ""), TOAST_MS);
}

/** Gives {ok, status, answer} and never throws. `body` is a plain object, a FormData, or nothing. */
export async function ask(address, body, method = "POST") {
  const json = body !== undefined && !(body instanceof FormData);
  try {
    const response = await fetch(address, {
      method,
      headers: json ? { "Content-Type": "application/json", Prefer: "respond-async" } : {},
      body: json ? JSON.stringify(body) : body,
      signal: AbortSignal.timeout?.(PATIENCE_MS),
    });
    const answer = await response.json().catch(() => ({}));
    if (!response.ok) answer.error ??= document.body.dataset.unreachable;
    return { ok: response.ok, status: response.status, answer };
  } catch {
    return { ok: false, status: 0, answer: { error: document.body.dataset.unreachable } };
  }
}

/** Gives the answer, or null once a refusal has been shown. */
export async function send(address, body, method = "POST") {
  const { ok, answer } = await ask(address, body, method);
  if (!ok) toast(answer.error);
  return ok ? answer : null;
}

/**
 * What a tap on an element with data-send="/api/..." does. It may also have data-fields (JSON), data-method,
 * data-done (words for a toast), data-stay (its sheet stays open) and data-then (an address to go to, or "reload").
 * The nearest data-revision around it goes with a POST.
 */
export async function press(button, fields = JSON.parse(button.dataset.fields ?? "{}")) {
  if (button.getAttribute("aria-busy")) return;
  const { command, send: address = command, method = "POST", then, done, stay } = button.dataset;
  const revision = button.closest("[data-revision]")?.dataset.revision;
  const seen = revision && method === "POST" ? { revision: Number(revision) } : {};
  button.setAttribute("aria-busy", "true");
  document.dispatchEvent(new Event("sending"));
  const answer = await send(address, method === "DELETE" ? undefined : { ...seen, ...fields }, method);
  button.removeAttribute("aria-busy");
  if (!answer) return;
  if (stay === undefined) button.closest("dialog")?.close();
  if (done) toast(done);
  document.dispatchEvent(new Event("sent"));
  if (then === "reload") location.reload();
  else if (then) location.assign(then);
}

/**
 * What a form with data-command="/api/..." sends, as `press` does. A field named "a.b" goes into an object, and one named
 * "a[]" into a list. One with data-if-changed is left out unless it was changed, so that it overwrites nothing newer.
 */
export function submit(form) {
  const fields = {};
  for (const input of form.querySelectorAll("[name]")) {
    const [, name, list, key] = input.name.match(/^(\w+)(\[\])?\.?(.*)/);
    const value = input.type === "number" ? input.valueAsNumber : input.value;
    if (list) fields[name] = [...(fields[name] ?? []), ...(input.checked ? [value] : [])];
    else if (input.disabled || ("ifChanged" in input.dataset && input.value === input.defaultValue)) continue;
    else if (key) (fields[name] ??= {})[key] = value;
    else fields[name] = value;
  }
  if (Object.keys(fields).length) press(form, fields);
  else form.closest("dialog")?.close();
}
