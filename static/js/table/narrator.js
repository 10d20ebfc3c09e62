// Follows the log. Each new line is announced once and, if it is happening now, seen and heard.
import { animate } from "../motion.js";
import { WORDS, fill } from "../words.js";
import { alertToArrival } from "./attention.js";
import { shortcuts } from "./keys.js";
import { announce } from "./notices.js";
import { $, $$, isMyTurn, onUpdate, stage, words } from "./room.js";
import { play } from "./sound.js";

const LOG_LINES = 200;
const CATCH_UP_LINES = 12;

const lastLine = () => Number($("#log li:last-child")?.dataset.line ?? 0);
const myCards = () => $$("#cards .own [aria-label]").map((card) => card.ariaLabel).join(", ");
const warnings = () => $$("#controls [data-announce]").map(words).join(" ");
const decision = () => $("[data-decision]:not([data-optional])")?.dataset.decision;
const edition = () => $("#state i").dataset.logEdition;
const present = () => ({ line: lastLine(), cards: myCards(), warnings: warnings(), decision: decision(), edition: edition() });

let told = present();

const myHand = () => (myCards() ? fill(WORDS.youHold, { cards: myCards(), hand: words($(".hand-name")) }) : "");

// Shown cards go by their names, and not by the letters on them.
function spoken(seat) {
  const copy = seat.cloneNode(true);
  for (const hand of copy.querySelectorAll(".hand")) hand.replaceWith(` ${hand.ariaLabel}.`);
  return `${words(copy)}.`;
}

shortcuts.s = () => {
  const seats = $$(".seat").map(spoken);
  announce([`${words($("#progress h1"))}.`, `${words($(".pot"))}.`, myHand(), ...seats].join(" "));
};

onUpdate(({ whole }) => {
  const lines = $$("#log li");
  const fresh = lines.filter((line) => Number(line.dataset.line) > told.line);
  for (const line of lines.slice(0, -LOG_LINES)) line.remove();
  const now = present();
  // A name has been removed, and what was said before may still hold it.
  if (now.edition !== told.edition) for (const said of $$("#announcer, #overheard, #refusal")) said.replaceChildren();

  const sentences = fresh.slice(whole ? -CATCH_UP_LINES : 0).map(words);
  if (now.cards !== told.cards) sentences.push(myHand());
  if (now.decision && now.decision !== told.decision) {
    sentences.push(isMyTurn() ? words($(".prompt p")) : WORDS.pressReady);
  }
  if (now.warnings !== told.warnings) sentences.push(now.warnings);
  announce(sentences.join(" ").trim());
  told = now;

  const arrival = fresh.findLast((line) => line.dataset.cue === "arrival");
  if (arrival && (document.hidden || !whole)) alertToArrival(arrival);
  animate(whole ? [] : fresh, stage());
  if (!whole) new Set(fresh.map((line) => line.dataset.cue)).forEach(play);
});
