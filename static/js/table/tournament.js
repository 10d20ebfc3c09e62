// Follows a player from table to table, counts a level down, and marks their row at the hall.
import { showLocalTimes } from "../dates.js";
import { serverNow } from "./countdown.js";
import { notify } from "./notifications.js";
import { $, $$, onUpdate, room, stage } from "./room.js";

const belongs = () => $("#me i").dataset.belongs;
const loadedAs = belongs();
let wasWaiting = false;
let staysPut = new URLSearchParams(location.search).has("board");

// The tournament's link leads to wherever this person now is.
async function follow() {
  const hasStarted = wasWaiting && stage() === "board" && belongs();
  wasWaiting = stage() === "lobby" || Boolean($(".podium"));
  if (hasStarted) await notify($("#notify-offer").dataset.started).catch(reportError);
  if (belongs() !== loadedAs && !staysPut) location.replace(room.dataset.link);
}

function countDown() {
  for (const timer of $$("[data-level-ends]")) {
    const seconds = Math.max(0, Math.ceil((timer.dataset.levelEnds - serverNow()) / 1000));
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (timer.textContent !== text) timer.textContent = text;
  }
}

function markOwnRow() {
  const { seat } = $("#me i").dataset;
  for (const row of $$("#board [data-seat]")) row.classList.toggle("mine", row.dataset.seat === seat);
}

// A leaderboard on a television stays, unless somebody enters from it.
room.addEventListener("submit", ({ target }) => {
  if (["sit", "re_enter", "take_back"].includes(target.elements.do?.value)) staysPut = false;
});

for (const job of [follow, countDown, markOwnRow, showLocalTimes]) {
  job();
  onUpdate(job);
}
setInterval(countDown, 250);
