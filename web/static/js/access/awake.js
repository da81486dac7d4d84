// Keeps the screen on, where the browser allows: over HTTPS and on localhost.

let held = false;

async function hold() {
  if (held || document.hidden || !navigator.wakeLock) return;
  held = true;
  try {
    // The browser takes the lock back whenever the page is hidden.
    (await navigator.wakeLock.request("screen")).addEventListener("release", () => (held = false));
  } catch {
    held = false; // The battery is low, or Safari wants a tap first.
  }
  document.documentElement.toggleAttribute("data-awake", held);
}

document.addEventListener("visibilitychange", hold);
document.addEventListener("click", hold);
hold();
