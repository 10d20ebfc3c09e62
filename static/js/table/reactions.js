// A reaction is a chat message that shows at its seat, so mutes and the chat's limits hold for it.
import { $, room } from "./room.js";

const SHOWN_MS = 3000;

/** False if its speaker has no seat on the felt. */
export function showAtSeat(message) {
  const smiley = message.querySelector(".smiley");
  const plate = $(`.seat[data-seat="${message.dataset.seat}"] .plate`);
  if (!smiley || !plate?.offsetParent) return false;

  // Not inside the seat, which the next move would draw again without it.
  const bubble = Object.assign(document.createElement("i"), { className: `reaction ${smiley.className}` });
  const [seat, felt] = [plate, $(".felt")].map((part) => part.getBoundingClientRect());
  bubble.style.left = `${(100 * (seat.left - felt.left)) / felt.width}%`;
  bubble.style.top = `${(100 * (seat.top - felt.top)) / felt.height}%`;
  $(".felt").append(bubble);
  setTimeout(() => bubble.remove(), SHOWN_MS);
  return true;
}

function closeTray({ target, type, key }) {
  const tray = $("#reactions details[open]");
  const isDone = type === "submit" || key === "Escape" || (type === "click" && !tray?.contains(target));
  if (!tray || !isDone) return;
  if (tray.contains(document.activeElement)) tray.firstElementChild.focus();
  tray.open = false;
}

for (const type of ["submit", "click", "keydown"]) room.addEventListener(type, closeTray);
