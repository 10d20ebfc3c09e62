// Keeps the count of players and the open tables current, for as long as the page is in sight.
const FIRST_WAIT_S = 3;
const RETRY_S = 15;

const box = document.getElementById("open-tables");
const mine = new Set([...document.querySelectorAll("[aria-labelledby=mine] a")].map((link) => link.href));
let shown = null;
let [usedAt, askedAt] = [Date.now(), Date.now()];
let timer = setTimeout(ask, 1000 * FIRST_WAIT_S);

const secondsSince = (moment) => (Date.now() - moment) / 1000;

function show(html) {
  // A row must not move from under a finger.
  if (html === shown || box.querySelector("a:active")) return;
  const focused = box.querySelector("a:focus")?.href;
  box.innerHTML = shown = html;
  for (const link of box.querySelectorAll("a")) {
    if (mine.has(link.href)) link.closest("li").remove();
    else if (link.href === focused) link.focus({ preventScroll: true });
  }
}

async function ask() {
  clearTimeout(timer);
  if (document.hidden) return;
  askedAt = Date.now();
  const answer = await fetch(box.dataset.feed, { signal: AbortSignal.timeout(1000 * RETRY_S) })
    .then((response) => response.json())
    .catch(() => null);
  if (answer?.html) show(answer.html);
  box.toggleAttribute("data-stale", !answer?.html);
  // On a crowded site the wait is long, but only for a page that has been left alone as long.
  const wait = Math.min(answer?.wait ?? RETRY_S, Math.max(FIRST_WAIT_S, secondsSince(usedAt)));
  clearTimeout(timer);
  timer = setTimeout(ask, 1000 * wait);
}

function wake({ type }) {
  usedAt = Date.now();
  if (type === "visibilitychange" || secondsSince(askedAt) > RETRY_S) ask();
}

for (const type of ["visibilitychange", "pointerup", "keyup"]) document.addEventListener(type, wake);
