// Card and chip animations. They are decoration over a table that is already up to date.
const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(.2, .7, .3, 1)";

let lastStage = null;
let lastBets = [];

function centre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

function fly(kind, from, to, delay = 0) {
  const piece = Object.assign(document.createElement("i"), { className: `flying-${kind}` });
  const at = ({ x, y }) => `calc(${x}px - 50%) calc(${y}px - 50%)`;
  const path = [
    { translate: at(from), opacity: 1 },
    { opacity: 1, offset: 0.85 },
    { translate: at(to), opacity: 0, rotate: "180deg" },
  ];
  piece.style.opacity = 0;
  document.body.append(piece);
  piece.animate(path, { duration: 380, delay, easing: EASE }).onfinish = () => piece.remove();
}

function turnOver(cards, delay = 0) {
  cards.forEach((card, place) => {
    const timing = { duration: 220, delay: delay + 45 * place, easing: EASE, fill: "backwards" };
    card.animate({ transform: ["rotateY(90deg)", "none"] }, timing);
  });
}

const pack = () => centre($(".pack"));
const discards = () => centre($(".discards"));

function deal() {
  $$(".seat:not(.out) .held").forEach((held, place) => {
    for (const circuit of [0, 1, 2]) fly("card", pack(), centre(held), 90 * circuit + 25 * place);
  });
  turnOver($$(":is(#cards, #own figure) .card"), 100);
}

const CUES = {
  chips: (seat, pot) => fly("chip", centre(seat), seat.querySelector(".bet") ? centre(seat.querySelector(".bet")) : pot),
  fold: (seat) => [0, 50].forEach((delay) => fly("card", centre(seat), discards(), delay)),
  show: (seat) => turnOver([...seat.querySelectorAll(".card")]),
  win: (seat, pot) => [0, 1, 2, 3, 4].forEach((chip) => fly("chip", pot, centre(seat), 300 + 60 * chip)),
  draw(seat) {
    fly("card", centre(seat), discards());
    fly("card", pack(), centre(seat), 260);
    const isMine = seat.parentElement === $(".seats").children[$("#me i")?.dataset.place];
    if (isMine) turnOver($$("#cards .new, #own .exchange > :last-child .card"), 200);
  },
};

/** Play these new lines of the log. Call it on every update, to keep track of the bets. */
export function animate(lines, stage) {
  if (lines.length && $(".pot")?.offsetParent && !reducedMotion.matches && !document.hidden) {
    const pot = centre($(".middle"));
    if (stage !== lastStage) for (const bet of lastBets) fly("chip", bet, pot);
    for (const { dataset } of lines) {
      const seat = $(`.seat[data-seat="${dataset.seat}"]`);
      if (dataset.cue === "deal") deal();
      else if (seat) CUES[dataset.cue]?.(seat, pot);
    }
  }
  lastStage = stage;
  lastBets = $$(".bet").map(centre);
}
