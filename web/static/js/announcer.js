// Sounds and speech. Only words that stand on the page are spoken, each once, as they appear.

import { isOn } from "./switches.js";

// Hertz, the most urgent tune first. A doubt rises like a question, so that it is never taken for a foul.
const TUNES = { won: [523, 659, 784, 1047], foul: [294, 220], doubt: [440, 554], move: [660] };
const NOTE_SECONDS = 0.16;
let audio;
let known = announcements();

function announcements() {
  const marked = [...document.querySelectorAll("[data-announce]")];
  const read = ({ textContent, dataset }) => ({ words: textContent.trim(), tune: dataset.announce, order: Number(dataset.order ?? 0) });
  // What has happened is said before what comes next.
  marked.sort((one, other) => ("order" in other.dataset) - ("order" in one.dataset));
  return new Map(marked.map((element) => [element.id, read(element)]));
}

function play(notes) {
  notes.forEach((hertz, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.type = "triangle";
    tone.frequency.value = hertz;
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  });
}

function speak(words) {
  if (!window.speechSynthesis) return;
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.lang = document.documentElement.lang;
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

document.addEventListener("shown", () => {
  const now = announcements();
  // An earlier move that an undo brings back to the top of the list is no news.
  const isNews = ([id, { words, order }]) => words !== known.get(id)?.words && order >= (known.get(id)?.order ?? 0);
  const news = [...now].filter(isNews).map(([, one]) => one);
  known = now;
  const tune = Object.keys(TUNES).find((name) => news.some((one) => one.tune === name));
  if (tune && audio && isOn("sounds")) play(TUNES[tune]);
  if (news.length && isOn("speech")) speak(news.map((one) => one.words).join(" "));
});

// iOS lets a page make a noise only once it has done so from a tap.
let hasSpoken = false;
document.addEventListener("click", ({ target }) => {
  const switched = target.closest("[data-switch]")?.dataset.switch;
  if (isOn("sounds")) {
    audio ??= new AudioContext();
    audio.resume();
    if (switched === "sounds") play(TUNES.move);
  }
  if (isOn("speech") && (switched === "speech" || !hasSpoken)) {
    hasSpoken = true;
    speak(switched === "speech" ? document.getElementById("headline").textContent : "");
  }
});
