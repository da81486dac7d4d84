// The play screen and the scoreboard: taps, the camera's picture, and the advice on auto-lock.

import "./announcer.js";
import { toast } from "./commands.js";
import { pick } from "./live.js";
import "./motion.js";
import { isOn, recall, remember } from "./switches.js";
import "./whole-rows.js";

const PICTURE_MS = 400;

document.addEventListener("click", ({ target }) => {
  const { pick: picked, download } = target.closest("[data-pick], [data-download]")?.dataset ?? {};
  if (picked !== undefined) pick(picked);
  if (download) save(download, target.closest("button"));
});

// A win takes the whole screen until someone asks for the board.
document.addEventListener("click", ({ target }) => target.closest("#look-back") && document.body.classList.add("looking-back"));
document.addEventListener("shown", () => document.querySelector(".finished") || document.body.classList.remove("looking-back"));

// The places on the board are shapes, which no key presses by itself.
document.addEventListener("keydown", (event) => {
  if (!event.target.matches("svg [role=button]") || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
});

/** A plain link would save a refusal as if it were the file. */
async function save(address, button) {
  try {
    const response = await fetch(address);
    if (!response.ok) return toast((await response.json()).error);
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: button.value }).click();
    button.closest("dialog").close();
  } catch {
    toast(document.body.dataset.unreachable);
  }
}

async function showPicture() {
  document.body.classList.toggle("no-picture", !isOn("picture"));
  const canvas = document.getElementById("picture");
  if (canvas?.offsetParent && !document.hidden) {
    const image = new Image();
    image.src = `${canvas.parentElement.dataset.source}?at=${Date.now()}`;
    try {
      await image.decode();
      [canvas.width, canvas.height] = [image.width, image.height];
      canvas.getContext("2d").drawImage(image, 0, 0);
    } catch {
      // No frame yet, or no connection, which has its own notice.
    }
  }
  setTimeout(showPicture, PICTURE_MS);
}

function adviseOnAutoLock() {
  const advice = document.getElementById("auto-lock");
  advice.hidden = !navigator.maxTouchPoints || Boolean(recall("told-of-auto-lock"));
  advice.querySelector("button").onclick = () => {
    remember("told-of-auto-lock", true);
    advice.hidden = true;
  };
}

// Browsers grant a wake lock over HTTPS and on localhost only.
if (!navigator.wakeLock) adviseOnAutoLock();
showPicture();
