// Sends each form[data-post] without leaving the page, so that a refusal loses nothing that was typed or dragged.

import { ask } from "../commands.js";

function payload(form, button) {
  const fields = new FormData(form);
  if (button?.name) fields.append(button.name, button.value);
  for (const input of form.querySelectorAll("[type=file]")) {
    if (!input.files.length) fields.delete(input.name);
    input.value = ""; // Or choosing the same file again would do nothing.
  }
  return form.dataset.method ? Object.fromEntries(fields) : fields;
}

async function post(form, button) {
  if (form.querySelector("[aria-busy]")) return;
  const problem = form.querySelector(".problem");
  problem.textContent = "";
  button?.setAttribute("aria-busy", "true");
  const { ok, answer } = await ask(form.dataset.post, payload(form, button), form.dataset.method);
  button?.removeAttribute("aria-busy");
  if (ok) return answer.next ? location.assign(answer.next) : location.reload();
  problem.textContent = answer.error;
  form.dispatchEvent(new CustomEvent("refused", { detail: answer }));
  problem.scrollIntoView({ block: "nearest" });
}

/** An element with data-needs="name" or "name=value" shows only while its form has that field. */
function reveal(form) {
  for (const part of form.querySelectorAll("[data-needs]")) {
    const [name, value] = part.dataset.needs.split("=");
    const chosen = new FormData(form).get(name);
    part.hidden = value ? chosen !== value : chosen === null;
  }
}

for (const form of document.querySelectorAll("form[data-post]")) {
  reveal(form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    post(form, event.submitter);
  });
  form.addEventListener("change", ({ target }) => {
    if (target.type === "file" && target.files.length) post(form, target.closest("label"));
    reveal(form);
  });
}
