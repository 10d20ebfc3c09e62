// A game that ends before one's eyes leaves its last hand on the felt for a moment.
import { focusOnPlay } from "./focus.js";
import { $, onUpdate, room, stage } from "./room.js";

const LINGER_MS = 5000;

let lastStage = stage();
let timer = null;

function showResult() {
  clearTimeout(timer);
  if (!room.hasAttribute("data-lingering")) return;
  const hadFocus = $(".dock").contains(document.activeElement);
  room.removeAttribute("data-lingering");
  if (hadFocus) focusOnPlay();
}

onUpdate(() => {
  const hasJustEnded = stage() === "final" && !["final", "lobby"].includes(lastStage);
  // A game that was stopped has no last result, and between hands it has been seen.
  if (hasJustEnded && lastStage !== "over" && $("#result li")) {
    room.toggleAttribute("data-lingering", true);
    timer = setTimeout(showResult, LINGER_MS);
  } else if (stage() !== "final") showResult();
  lastStage = stage();
});

$("#to-result button").addEventListener("click", ({ defaultPrevented }) => defaultPrevented || showResult());
