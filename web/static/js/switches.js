// What this device has switched on or off. The buttons' aria-pressed is the state, and the browser remembers it.

export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null; // Storage is blocked.
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // It then lasts until the page is closed.
  }
}

export const isOn = (name) => document.querySelector(`[data-switch="${name}"]`)?.getAttribute("aria-pressed") === "true";

for (const button of document.querySelectorAll("[data-switch]")) {
  const name = button.dataset.switch;
  button.setAttribute("aria-pressed", recall(name) ?? isOn(name));
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", !isOn(name));
    remember(name, isOn(name));
  });
}
