// Controls show at once that they were pressed, and ignore taps that cannot have been meant.
import { $$, onAnswer, onUpdate, room } from "./room.js";

const SETTLE_MS = 350; // Longer than a double tap.

const controls = () => $$("form[hx-ws\\:send] button, .pre-actions input");
const hiddenFields = (form) => [...form.querySelectorAll("[type=hidden]")].map((field) => field.value);

// A control is new if it would send something new, even where the element is the same,
// or if its row of a list has slid under the finger.
function meaning(control) {
  const row = control.closest("li");
  return [control.id || hiddenFields(control.form), row && [...row.parentElement.children].indexOf(row)].join();
}

let known = new Set(controls().map(meaning));
const settling = new Set();

function refresh() {
  const offline = room.hasAttribute("data-offline");
  for (const control of controls()) {
    control.ariaDisabled = offline || settling.has(meaning(control)) ? "true" : null;
  }
}

function settleNewControls() {
  const present = controls().map(meaning);
  const fresh = present.filter((control) => !known.has(control));
  known = new Set(present);
  if (!fresh.length) return;
  fresh.forEach((control) => settling.add(control));
  setTimeout(() => {
    fresh.forEach((control) => settling.delete(control));
    refresh();
  }, SETTLE_MS);
}

// Keys, and Enter in a field, arrive here as clicks too.
function ignoreUnmeantTap(event) {
  const control = controls().find((control) => control.contains(event.target));
  if (!control) return;
  const isWaiting = control.matches(".sent, [data-decision]:has(.sent) *");
  if (isWaiting || settling.has(meaning(control))) event.preventDefault();
}

function showPressed({ submitter: button, target: form }) {
  if (!button || form.method === "dialog") return;
  button.classList.add("sent");
  if (button.matches(".closes, .danger")) button.closest("dialog")?.close();
}

function withdrawQuestions({ target: dialog }) {
  for (const details of dialog.querySelectorAll(".careful")) details.open = false;
}

room.addEventListener("click", ignoreUnmeantTap, true);
room.addEventListener("submit", showPressed, true);
room.addEventListener("close", withdrawQuestions, true);

onAnswer(() => {
  for (const button of $$("button.sent")) button.classList.remove("sent");
  refresh();
});

onUpdate(() => {
  settleNewControls();
  refresh();
});
