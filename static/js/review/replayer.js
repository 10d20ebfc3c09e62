// Moving through a hand: by buttons, keys, the scrubber, the transcript, or by playing it.
import { animate } from "../motion.js";
import { WORDS, fill } from "../words.js";
import { partsOf } from "./steps.js";
import { follow } from "./margin.js";

const STEP_MS = 1100;
const ADDRESS_MS = 150;

const $ = (id) => document.getElementById(id);
const scrubber = $("scrubber");
const last = Number(scrubber.max);

let wanted = Number(scrubber.defaultValue);
let shown = wanted;
let playing = null;
let addressing = null;

function markStep() {
  scrubber.value = shown;
  scrubber.ariaValueText = fill(WORDS.step, { number: shown, last });
  $("count").textContent = `${shown}/${last}`;
  $("previous").ariaDisabled = shown === 0;
  $("next").ariaDisabled = shown === last;
  follow(shown, shown === last);
}

// Only a step forward, or the deal, is a move to watch. Any other is a jump.
function moveCardsAndChips(isPlayed) {
  const lines = [...$("now").querySelectorAll("[data-cue]")];
  animate(isPlayed ? lines : [], $("felt").querySelector(".centre").dataset.phase);
}

function addressOf(step) {
  const query = new URLSearchParams(location.search);
  query.delete("share");
  query.set("step", step);
  return `?${query}`;
}

async function show(step) {
  step = wanted = Math.max(0, Math.min(step, last));
  const parts = await partsOf(step);
  if (step !== wanted || step === shown) return;
  if (!parts) {
    pause();
    scrubber.value = wanted = shown;
    $("now").textContent = WORDS.noStep;
    return;
  }
  for (const part of parts) $(part.dataset.for).innerHTML = part.innerHTML;
  moveCardsAndChips(step === shown + 1 || step === 0);
  shown = step;
  markStep();
  // Safari refuses a page that changes its address as fast as a scrubber moves.
  clearTimeout(addressing);
  addressing = setTimeout(() => history.replaceState(null, "", addressOf(step)), ADDRESS_MS);
}

function pause() {
  clearInterval(playing);
  playing = null;
  $("play").ariaLabel = WORDS.play;
  $("play").classList.remove("playing");
}

function playOrPause() {
  if (playing) return pause();
  const advance = () => {
    show(wanted === last ? 0 : wanted + 1);
    if (wanted === last) pause();
  };
  $("play").ariaLabel = WORDS.pause;
  $("play").classList.add("playing");
  playing = setInterval(advance, STEP_MS);
  advance();
}

function goTo(step) {
  pause();
  show(step);
}

const KEYS = {
  ArrowLeft: ({ shiftKey }) => (shiftKey ? $("earlier")?.click() : goTo(wanted - 1)),
  ArrowRight: ({ shiftKey }) => (shiftKey ? $("later")?.click() : goTo(wanted + 1)),
  Home: () => goTo(0),
  End: () => goTo(last),
  " ": playOrPause,
};

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!KEYS[key] || event.altKey || event.ctrlKey || event.metaKey) return;
  if (target.matches(".link-box input") || (key === " " && target.matches("button, summary"))) return;
  event.preventDefault();
  KEYS[key](event);
});

addEventListener("click", (event) => {
  const link = event.target.closest("a[data-step]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  goTo(Number(link.dataset.step));
  $("felt").scrollIntoView({ block: "nearest" });
});

$("previous").addEventListener("click", () => goTo(wanted - 1));
$("next").addEventListener("click", () => goTo(wanted + 1));
$("play").addEventListener("click", playOrPause);
scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
if ($("coach")) new MutationObserver(markStep).observe($("coach"), { childList: true });

moveCardsAndChips(shown === 0);
markStep();
partsOf(shown);
