// Keeps the count of players and the open tables current, for as long as the page is in sight.
const FIRST_WAIT_S = 3;
const RETRY_S = 15;

const box = document.getElementById("open-tables");
const mine = new Set([...document.querySelectorAll("[aria-labelledby=mine] a")].map((link) => link.href));
let shown = null;

function show(html) {
  // A row must not move from under a finger or the pointer.
  if (html === shown || box.querySelector("a:active")) return;
  const focused = box.querySelector("a:focus")?.href;
  const scrolled = box.querySelector("ul")?.scrollLeft ?? 0;
  box.innerHTML = shown = html;
  for (const link of box.querySelectorAll("a")) {
    if (mine.has(link.href)) link.closest("li").remove();
    else if (link.href === focused) link.focus({ preventScroll: true });
  }
  box.querySelector("ul").scrollLeft = scrolled;
}

async function ask() {
  if (document.hidden) return document.addEventListener("visibilitychange", ask, { once: true });
  const answer = await fetch(box.dataset.feed, { signal: AbortSignal.timeout(1000 * RETRY_S) })
    .then((response) => response.json())
    .catch(() => null);
  if (answer?.html) show(answer.html);
  box.toggleAttribute("data-stale", !answer?.html);
  setTimeout(ask, 1000 * (answer?.wait ?? RETRY_S));
}

setTimeout(ask, 1000 * FIRST_WAIT_S);
