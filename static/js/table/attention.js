// Alerts the player when it is their turn, and keeps the screen awake during a match.
import { $, isMyTurn, onUpdate, stage } from "./room.js";
import { play } from "./sound.js";

const icon = document.querySelector("link[rel=icon]");
const original = { title: document.title, icon: icon.getAttribute("href") };

let lastTurn = null;
let wakeLock = null;
let isAskingForLock = false;

function alertToTurn() {
  // Ready is timed too, but needs an alert only in a hidden tab.
  const turn = isMyTurn() || document.hidden ? $("[data-decision]")?.dataset.decision : null;
  document.title = turn ? `${isMyTurn() ? "Your turn" : "Ready?"} · ${original.title}` : original.title;
  const href = turn ? icon.dataset.turnIcon : original.icon;
  if (icon.getAttribute("href") !== href) icon.href = href;
  if (turn && turn !== lastTurn) {
    play("turn");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(document.hidden ? [120, 80, 120] : 30);
  }
  lastTurn = turn;
}

// An iPhone refuses without a recent tap, and any phone may let go on a low battery.
async function keepAwake() {
  if (isAskingForLock) return;
  const wanted = !document.hidden && !["lobby", "final"].includes(stage());
  if (!wanted) return wakeLock?.release();
  if (wakeLock && !wakeLock.released) return;
  isAskingForLock = true;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
  isAskingForLock = false;
}

onUpdate(alertToTurn);
onUpdate(keepAwake);
for (const type of ["visibilitychange", "click", "touchend"]) document.addEventListener(type, keepAwake);
