// A hidden page tells the system of a turn, or of a tournament's start. Nothing is pushed by the server.
import { $, isMyTurn, onUpdate, room, stage } from "./room.js";

const offer = $("#notify-offer");
const isPossible = "Notification" in window && "serviceWorker" in navigator;
const worker = () => navigator.serviceWorker.getRegistration();
const tag = room.dataset.link;

let hasMissedATurn = false;

export async function notify(title) {
  if (!document.hidden || !isPossible) return;
  if (!preferences.values.notify || Notification.permission !== "granted") return;
  const data = { page: location.href, table: room.dataset.link };
  await (await worker())?.showNotification(title, { body: "Lowball", icon: offer.dataset.icon, tag, renotify: true, data });
}

export async function withdrawNotification() {
  if (!isPossible || Notification.permission !== "granted") return;
  for (const shown of (await (await worker())?.getNotifications({ tag })) ?? []) shown.close();
}

// It is offered when its use is plain: while waiting for a game, and on coming back to a turn.
function showOffer() {
  hasMissedATurn ||= document.hidden && isMyTurn();
  const isUndecided = isPossible && Notification.permission !== "denied" && !("notify" in preferences.values);
  const isWaiting = stage() === "lobby" && "seat" in $("#me i").dataset;
  offer.hidden = !(isUndecided && (isWaiting || hasMissedATurn));
}

async function turnOn() {
  const isGranted = (await Notification.requestPermission()) === "granted";
  preferences.set("notify", isGranted);
  $("#notify-blocked").hidden = isGranted;
}

offer.addEventListener("click", ({ target }) => {
  const answer = target.closest("button")?.value;
  if (answer === "yes") turnOn();
  else if (answer) preferences.set("notify", false);
});

const toggle = $("[data-preference=notify]");
toggle.closest("label").hidden = !isPossible;
toggle.addEventListener("change", () => toggle.checked && turnOn());

onUpdate(showOffer);
addEventListener("preferences", showOffer);
document.addEventListener("visibilitychange", () => document.hidden || withdrawNotification());
