// Keeps the page in step with the table: on any news it fetches itself again, with what this device has picked.

import { morph } from "./morph.js";

const SILENCE_MS = 4500; // The table speaks every two seconds.
const offline = document.getElementById("offline");
let source, silence;
// A link from the story opens a correction. A reload must not open it again.
let picks = new URLSearchParams(location.search).get("picks") ?? "";
if (picks) history.replaceState(null, "", location.pathname);
let stale = false;
let fetching = false;

export function pick(picked) {
  picks = picked;
  refresh();
}

// A command uses up the picks that led to it. Its answer may come after the next player has begun to pick.
let spent;
document.addEventListener("sending", () => (spent = picks));
document.addEventListener("sent", () => pick(picks === spent ? "" : picks));

export async function refresh() {
  stale = true;
  if (fetching) return;
  fetching = true;
  try {
    while (stale) {
      stale = false;
      await fetchAndShow();
    }
    offline.hidden = true;
  } catch {
    stale = true; // The next heartbeat tries again.
    offline.hidden = false;
  }
  fetching = false;
}

async function fetchAndShow() {
  const asked = picks;
  const address = location.pathname + (asked && `?${new URLSearchParams({ picks: asked })}`);
  const response = await fetch(address, { headers: { Accept: "text/html" }, signal: AbortSignal.timeout?.(2 * SILENCE_MS) });
  if (response.redirected) return location.assign(response.url);
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (asked !== picks) return;
  document.title = fresh.title;
  for (const part of document.querySelectorAll("[data-live]")) morph(part, fresh.getElementById(part.id));
  document.dispatchEvent(new Event("shown"));
}

function expectNews() {
  clearTimeout(silence);
  silence = setTimeout(() => {
    offline.hidden = false;
    listen();
  }, SILENCE_MS);
}

function listen() {
  source?.close();
  clearTimeout(silence);
  // A browser has six connections to a host, so tabs in the background give theirs up.
  if (document.hidden) return;
  source = new EventSource("/scoreboard/events");
  source.addEventListener("state", () => {
    expectNews();
    refresh();
  });
  source.addEventListener("heartbeat", () => {
    expectNews();
    if (stale) refresh();
  });
  expectNews();
}

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
addEventListener("pageshow", ({ persisted }) => persisted && listen());
addEventListener("pagehide", () => source?.close());
listen();
