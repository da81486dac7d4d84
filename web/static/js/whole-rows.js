// A row of a scrolling list shows whole or not at all. The list's card says that there is more.

const SLACK = 2; // CSS pixels.
const SIGN = 8; // The room that the sign for more rows needs.
const SQUEEZES = ["crowded", "cramped"];
const READING_MS = 15_000; // For so long after scrolling, someone may still be looking for an earlier move.

function trim() {
  for (const card of document.querySelectorAll(".moves, .prompt")) {
    const { top, bottom } = card.getBoundingClientRect();
    const scrolls = card.scrollHeight > card.clientHeight + SLACK;
    const floor = card.querySelector(".closing")?.getBoundingClientRect().top ?? bottom;
    let lowest = top;
    let below = false;
    for (const row of card.querySelectorAll("li, .receipt")) {
      const box = row.getBoundingClientRect();
      const cut = scrolls && box.height < floor - top && (box.top < top - SLACK || box.bottom > floor + SLACK);
      row.toggleAttribute("data-cut", cut);
      below ||= cut && box.bottom > floor;
      if (!cut && box.top < floor) lowest = Math.max(lowest, box.bottom);
    }
    card.toggleAttribute("data-more", below && bottom - lowest > SIGN);
  }
}

/** The card that says what to do is never cut short for the camera's picture, nor then for the players' lanes and hands. */
function makeRoom() {
  const card = document.querySelector(".screen:not(.scoreboard, .finished, .correcting, [data-mode=waiting]) > .prompt");
  const scrolled = card?.scrollTop;
  document.body.classList.remove(...SQUEEZES);
  for (const squeeze of SQUEEZES) document.body.classList.toggle(squeeze, Boolean(card) && card.scrollHeight > card.clientHeight + SLACK);
  card?.scrollTo(0, scrolled);
  trim();
}

// The latest move is at the top. The list goes back to it after a correction, or when nobody is reading.
let scrolledAt = -Infinity;
document.addEventListener("scroll", ({ target }) => target.matches?.(".moves") && (scrolledAt = performance.now()), true);
document.addEventListener("shown", () => {
  if (document.querySelector(".correcting")) scrolledAt = -Infinity;
  else if (performance.now() - scrolledAt > READING_MS) document.querySelector(".moves")?.scrollTo(0, 0);
});

addEventListener("load", makeRoom);
document.addEventListener("shown", makeRoom);
addEventListener("resize", makeRoom);
document.getElementById("auto-lock").addEventListener("click", makeRoom);
document.addEventListener("scroll", trim, { capture: true, passive: true });
const sizes = new ResizeObserver(trim);
for (const card of document.querySelectorAll("#screen, .moves, .prompt")) sizes.observe(card);
