// The chat: muting, unread messages, and the sheet that holds it on a phone.
import { announce, flash } from "./notices.js";
import { $, $$, isMyTurn, onAnswer, onUpdate, room, words } from "./room.js";

const REMEMBERED_MUTES = 100;

const toggle = $("#talk-toggle");
const idOf = (message) => Number(message.id.replace("message-", ""));
const muted = () => preferences.values.mutedPeople?.split(" ").filter(Boolean) ?? [];

let newest = Math.max(0, ...$$("#chat li").map(idOf));
let unread = 0;
let sending = null;
let wasMyTurn = false;

export function openTalk(open) {
  toggle.ariaExpanded = open;
  if (!open) return;
  showUnread(0);
  $("#overheard").textContent = "";
}

function showUnread(count) {
  unread = count;
  Object.assign($("#unread"), { textContent: count, hidden: !count });
}

function showMutes() {
  for (const message of $$("#chat li")) {
    const button = message.querySelector("[data-mutes]");
    button.hidden = message.dataset.tag === room.dataset.tag;
    button.ariaPressed = muted().includes(message.dataset.tag);
  }
}

room.addEventListener("click", ({ target }) => {
  if (target.closest("#talk-toggle")) openTalk(toggle.ariaExpanded !== "true");
  const tag = target.closest("[data-mutes]")?.closest("li").dataset.tag;
  if (!tag) return;
  const tags = muted().includes(tag) ? muted().filter((other) => other !== tag) : [...muted(), tag];
  preferences.set("mutedPeople", tags.slice(-REMEMBERED_MUTES).join(" "));
  showMutes();
});

room.addEventListener("keydown", ({ key }) => key === "Escape" && openTalk(false));
room.addEventListener("submit", ({ target }) => (sending = target.id === "say" ? $("#say-text").value : null));

// The text stays until the server has it, so a refusal loses nothing.
onAnswer(({ done }) => {
  const field = $("#say-text");
  if (done && sending && field?.value.startsWith(sending)) field.value = field.value.slice(sending.length);
  sending = null;
});

onUpdate(() => {
  showMutes();
  for (const message of $$("#chat li").filter((message) => idOf(message) > newest)) {
    newest = idOf(message);
    if ([room.dataset.tag, ...muted()].includes(message.dataset.tag)) continue;
    const text = `${words(message.querySelector("bdi"))} says: ${words(message.querySelector(".said"))}`;
    announce(text);
    if (toggle.ariaExpanded === "true") continue;
    showUnread(unread + 1);
    flash($("#overheard"), text, 4);
  }
  // On a phone the sheet covers the buttons, so it gives way to a turn unless the player is typing.
  if (isMyTurn() && !wasMyTurn && toggle.ariaExpanded === "true") {
    if (document.activeElement.id === "say-text") flash($("#overheard"), "Your turn");
    else openTalk(false);
  }
  wasMyTurn = isMyTurn();
});
