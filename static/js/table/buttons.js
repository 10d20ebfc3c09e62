// Controls show at once that they were pressed, and ignore taps that cannot have been meant.
import { DOUBLE_TAP_MS } from "../widgets.js";
import { $$, onAnswer, onUpdate, room } from "./room.js";

const controls = () => $$("[data-command] button, .pre-actions input");
const hiddenFields = (form) => [...form.querySelectorAll("[type=hidden]")].map((field) => field.value);

// A control is new if it would send something new, even where the element is the same,
// or if it has slid under the finger because a neighbour, or a row above it, came or went.
function meaning(control) {
  if (!control.form) return control.id;
  const row = control.closest("li");
  const place = [control.form.parentElement.childElementCount, row && [...row.parentElement.children].indexOf(row)];
  return [hiddenFields(control.form), place].join();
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
  }, DOUBLE_TAP_MS);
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
