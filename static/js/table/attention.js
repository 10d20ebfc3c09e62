// Calls the player back when it is their turn, and keeps the screen awake during a match.
import { $, isMyTurn, onUpdate, stage } from "./room.js";
import { play } from "./sound.js";

const icon = document.querySelector("link[rel=icon]");
const usual = { title: document.title, icon: icon.getAttribute("href") };

let lastTurn = null;
let wakeLock = null;

function signal() {
  // Ready is timed too, but needs no call from somebody who is looking at it.
  const turn = isMyTurn() || document.hidden ? $("[data-decision]")?.dataset.decision : null;
  document.title = turn ? `${isMyTurn() ? "Your turn" : "Ready?"} · ${usual.title}` : usual.title;
  const href = turn ? icon.dataset.turnIcon : usual.icon;
  if (icon.getAttribute("href") !== href) icon.href = href;
  if (turn && turn !== lastTurn) {
    play("turn");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(document.hidden ? [120, 80, 120] : 30);
  }
  lastTurn = turn;
}

function keepAwake() {
  const wanted = !document.hidden && !["lobby", "final"].includes(stage());
  if (wanted) wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null); // Low battery refuses.
  else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

onUpdate(signal);
onUpdate(keepAwake);
document.addEventListener("visibilitychange", keepAwake);
