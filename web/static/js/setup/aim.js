// The live picture, the board that is found in it, and the advice beside it.

import { ask } from "../commands.js";
import "./forms.js";
import { Photo, repeat, watchLive } from "./photo.js";

const photo = new Photo(document.querySelector(".photo"));
const invitation = document.getElementById("phone-invitation");

async function advise() {
  const { ok, answer } = await ask("/setup/advice", undefined, "GET");
  if (ok) photo.frame(answer.size);
  else photo.excuse(answer.error);
  if (invitation) invitation.hidden = ok;
  photo.draw(answer.outline ? [["polygon", answer.outline]] : []);
  for (const row of document.querySelectorAll("[data-finding]")) {
    const advice = answer.advice?.[row.dataset.finding];
    const [words, said] = [advice ?? (advice === null ? row.dataset.fine : "…"), row.querySelector("small")];
    row.className = advice ? "amiss" : advice === null ? "fine" : "";
    if (said.textContent !== words) said.textContent = words; // A screen reader would repeat it.
  }
}

watchLive(photo);
repeat(advise, 1000);
