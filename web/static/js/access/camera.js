// The phone that is the camera: films, shows its own picture, and sends the table a few frames a second.

import { send } from "../commands.js";

const LONGEST_SIDE = 1920;
const QUALITY = 0.85;
const RETRY_MS = 1000;
const PATIENCE_MS = 5000;
// 4:3 is the whole of a phone's sensor; wider shapes are cut from it.
const WANTED = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1440 }, frameRate: { ideal: 15 } };

const page = document.getElementById("phone");
const video = page.querySelector("video");
const canvas = document.createElement("canvas");
const frameMs = 1000 / page.dataset.framesASecond;
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

function show(state, words) {
  for (const part of page.querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== state;
  const said = page.querySelector("[data-when=refused]");
  if (words && said.textContent !== words) said.textContent = words; // A screen reader would repeat it.
}

/** Gives false if the camera cannot be had. A locked phone ends or mutes the track, so this runs before every frame. */
async function film() {
  try {
    if (!video.srcObject?.active) video.srcObject = await navigator.mediaDevices.getUserMedia({ video: WANTED });
    if (video.paused) await video.play();
    return true;
  } catch ({ name }) {
    show(name === "NotAllowedError" ? "forbidden" : "no-camera");
    return false;
  }
}

function jpeg() {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d").drawImage(video, 0, 0, width, height);
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", QUALITY));
}

/** Gives whether the table took the frame. One is on its way at a time, so a slow network drops frames and queues none. */
async function post(body) {
  try {
    const response = await fetch("/api/frames", { method: "POST", body, signal: AbortSignal.timeout?.(PATIENCE_MS) });
    const answer = response.ok ? {} : await response.json();
    show(response.ok ? "sending" : answer.chosen === false ? "unused" : "refused", answer.error);
    return response.ok;
  } catch {
    show("refused", document.body.dataset.unreachable);
    return false;
  }
}

async function run() {
  show("starting");
  for (;;) {
    const due = performance.now() + frameMs;
    if (!document.hidden && !(await film())) return;
    // A frozen picture must not be sent: the table would go on believing it.
    const live = !document.hidden && video.videoWidth && !video.srcObject.getVideoTracks()[0].muted;
    if (!live) show("starting");
    await pause(live && !(await post(await jpeg())) ? RETRY_MS : due - performance.now());
  }
}

page.querySelector("#use").addEventListener("click", () => send("/camera", { phone: true }));
for (const button of page.querySelectorAll(".again")) button.addEventListener("click", run);
run();
