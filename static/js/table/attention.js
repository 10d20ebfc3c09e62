// Alerts the player to their turn and to newcomers, and keeps the screen awake during a game.
import { WORDS } from "../words.js";
import { flash } from "./notices.js";
import { notify, withdrawNotification } from "./notifications.js";
import { $, isMyTurn, onUpdate, stage, words } from "./room.js";
import { play } from "./sound.js";

const icon = document.querySelector("link[rel=icon]");
const original = { title: document.title, icon: icon.getAttribute("href") };

let lastTurn = null;
let unseenArrival = "";
let wakeLock = null;
let isAskingForLock = false;

function alertToTurn() {
  // A match's Ready is timed too, but needs an alert only in a hidden tab.
  const turn = isMyTurn() || document.hidden ? $("[data-decision]:not([data-optional])")?.dataset.decision : null;
  if (!document.hidden) unseenArrival = "";
  const news = [turn && (isMyTurn() ? WORDS.yourTurn : WORDS.ready), unseenArrival];
  document.title = [...news, original.title].filter(Boolean).join(" · ");
  const href = turn ? icon.dataset.turnIcon : original.icon;
  if (icon.getAttribute("href") !== href) icon.href = href;
  if (turn && turn !== lastTurn) {
    play("turn");
    notify(news[0]);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(document.hidden ? [120, 80, 120] : 30);
  }
  if (lastTurn && !turn) withdrawNotification();
  lastTurn = turn;
}

/** A line of the log says that a person has sat down. The waiting room shows that by itself. */
export function alertToArrival(line) {
  if (stage() !== "lobby") flash($("#overheard"), words(line), 4);
  if (document.hidden) unseenArrival = words(line);
  alertToTurn();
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
document.addEventListener("visibilitychange", () => document.hidden || alertToTurn());
for (const type of ["visibilitychange", "click", "touchend"]) document.addEventListener(type, keepAwake);
