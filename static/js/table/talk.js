// The chat: unread messages, and the sheet that holds it on a phone.
import { WORDS } from "../words.js";
import { shortcuts } from "./keys.js";
import { announce, flash } from "./notices.js";
import { showAtSeat } from "./reactions.js";
import { $, $$, isMyTurn, onAnswer, onUpdate, room, words } from "./room.js";

const toggle = $("#talk-toggle");
const idOf = (message) => Number(message.id.replace("message-", ""));

let newest = Math.max(0, ...$$("#chat li").map(idOf));
let unread = 0;
let sending = null;
let wasMyTurn = false;

function openTalk(open) {
  toggle.ariaExpanded = open;
  if (!open) return;
  showUnread(0);
  $("#overheard").textContent = "";
}

function showUnread(count) {
  unread = count;
  Object.assign($("#unread"), { textContent: count, hidden: !count });
}

function hideOwnMuteButtons() {
  for (const message of $$("#chat li")) message.querySelector("form").hidden = message.dataset.tag === room.dataset.tag;
}

// Release 1.0 kept mutes in the browser, by tag. Each goes to the server once its speaker is seen.
function uploadStoredMute() {
  const tags = preferences.values.mutedPeople?.split(" ") ?? [];
  const message = $$("#chat li").find(({ dataset }) => tags.includes(dataset.tag));
  if (!message) return;
  if (message.querySelector(".said")) message.querySelector("form").requestSubmit();
  else preferences.set("mutedPeople", tags.filter((tag) => tag !== message.dataset.tag).join(" "));
}

shortcuts.t = () => {
  if (!$("#say-text")) return;
  openTalk(true);
  $("#say-text").focus();
};

toggle.addEventListener("click", () => openTalk(toggle.ariaExpanded !== "true"));

room.addEventListener("keydown", ({ key }) => key === "Escape" && openTalk(false));
room.addEventListener("submit", ({ target }) => (sending = target.id === "say" ? $("#say-text").value : null));

// The text stays until the server has it, so a refusal loses nothing.
onAnswer(({ done }) => {
  const field = $("#say-text");
  if (done && sending && field?.value.startsWith(sending)) field.value = field.value.slice(sending.length);
  sending = null;
});

onUpdate(({ whole }) => {
  hideOwnMuteButtons();
  uploadStoredMute();
  for (const message of $$("#chat li").filter((message) => idOf(message) > newest)) {
    newest = idOf(message);
    const isMuted = !message.querySelector(".said") || preferences.values.mutedPeople?.includes(message.dataset.tag);
    const isAtSeat = !isMuted && !whole && showAtSeat(message);
    if (isMuted || message.dataset.tag === room.dataset.tag) continue;
    const [name, said] = ["bdi", ".said"].map((part) => message.querySelector(part).cloneNode(true));
    const line = document.createElement("span");
    const [before, after] = WORDS.says.split("{who}");
    line.append(before, name, after, " ", said);
    announce(words(line));
    if (isAtSeat || toggle.ariaExpanded === "true") continue;
    showUnread(unread + 1);
    flash($("#overheard"), line, 4);
  }
  // On a phone the sheet covers the buttons, so it gives way to a turn unless the player is typing.
  if (isMyTurn() && !wasMyTurn && toggle.ariaExpanded === "true") {
    if (document.activeElement.id === "say-text") flash($("#overheard"), WORDS.yourTurn);
    else openTalk(false);
  }
  wasMyTurn = isMyTurn();
});
