// Controls show at once that they were pressed, and new ones ignore the second half of a double tap.
import { DOUBLE_TAP_MS } from "../widgets.js";
import { refuse } from "./notices.js";
import { $, $$, onAnswer, onUpdate, room } from "./room.js";

const controls = () => $$("[data-command] button, .pre-actions input, .stage a, [data-lingering] #to-result button");
const hiddenFields = (form) => [...form.querySelectorAll("[type=hidden]")].map((field) => field.value);

// A control is new if it would send something new, even where the element is the same,
// or if it has slid under the finger because a neighbour, or a row above it, came or went.
function signature(control) {
  if (!control.form) return control.href ?? control.id;
  const row = control.closest("li");
  const place = [control.form.parentElement.childElementCount, row && [...row.parentElement.children].indexOf(row)];
  return [hiddenFields(control.form), place].join();
}

let known = new Set(controls().map(signature));
const guarded = new Set();

// Offline, a link still opens and a pre-action can still be called off.
const isOffline = (control) => room.hasAttribute("data-offline") && !control.matches("a, :checked");

function refresh() {
  for (const control of controls()) {
    control.ariaDisabled = isOffline(control) || guarded.has(signature(control)) ? "true" : null;
  }
}

function guardNewControls() {
  const present = controls().map(signature);
  const fresh = present.filter((control) => !known.has(control));
  known = new Set(present);
  if (!fresh.length) return;
  fresh.forEach((control) => guarded.add(control));
  setTimeout(() => {
    fresh.forEach((control) => guarded.delete(control));
    refresh();
  }, DOUBLE_TAP_MS);
}

// Keys, and Enter in a field, arrive here as clicks too.
function ignoreAccidentalTap(event) {
  const control = controls().find((control) => control.contains(event.target));
  if (!control) return;
  const isWaiting = control.matches(".sent, [data-decision]:has(.sent) *");
  if (isWaiting || guarded.has(signature(control))) event.preventDefault();
}

// Ticked now, it would be carried out whenever the line came back.
function refuseOfflinePreAction(event) {
  if (!room.hasAttribute("data-offline") || !event.target.matches(".pre-actions :checked")) return;
  event.preventDefault();
  refuse($("#refusal").dataset.noPreAction);
}

function showPressed({ submitter: button, target: form }) {
  if (!button || form.method === "dialog") return;
  button.classList.add("sent");
  if (button.matches(".closes, .danger")) button.closest("dialog")?.close();
}

function closeConfirmations({ target: dialog }) {
  for (const details of dialog.querySelectorAll(".careful")) details.open = false;
}

room.addEventListener("click", ignoreAccidentalTap, true);
room.addEventListener("click", refuseOfflinePreAction);
room.addEventListener("change", refresh);
room.addEventListener("submit", showPressed, true);
room.addEventListener("close", closeConfirmations, true);

onAnswer(() => {
  for (const button of $$("button.sent")) button.classList.remove("sent");
  refresh();
});

onUpdate(() => {
  guardNewControls();
  refresh();
});
