// Controls show at once that they were pressed, and ignore taps that cannot have been meant.
import { $, $$, onAnswer, onUpdate, room } from "./room.js";

const SETTLE_MS = 350; // Longer than a double tap.

const controls = () => $$("form[hx-ws\\:send] button, .ahead input");
const hiddenFields = (form) => [...form.querySelectorAll("[type=hidden]")].map((field) => field.value);
// A control is new if it would send something new, even where the element is the same.
const meaning = (control) => control.id || hiddenFields(control.form).join();

let known = new Set(controls().map(meaning));
const settling = new Set();
let focusWasInDock = false;

function refresh() {
  const offline = room.hasAttribute("data-offline");
  for (const control of controls()) {
    control.ariaDisabled = offline || settling.has(meaning(control)) ? "true" : null;
  }
}

function settleNewControls() {
  const present = new Set(controls().map(meaning));
  const isNew = (control) => !known.has(meaning(control));
  // When a row of a list goes, the next one slides under the finger.
  const someWent = [...known].some((control) => control.startsWith("remove") && !present.has(control));
  const fresh = controls().filter((c) => isNew(c) || (someWent && c.closest(".roster"))).map(meaning);
  known = present;
  if (!fresh.length) return;
  fresh.forEach((control) => settling.add(control));
  setTimeout(() => {
    fresh.forEach((control) => settling.delete(control));
    refresh();
  }, SETTLE_MS);
}

function showSettings(selector) {
  for (const select of $$(selector)) select.value = select.dataset.current;
}

// Keys, and Enter in a field, arrive here as clicks too.
room.addEventListener(
  "click",
  (event) => {
    const control = controls().find((control) => control.contains(event.target));
    if (!control) return;
    const isWaiting = control.matches(".sent, [data-decision]:has(.sent) *");
    if (isWaiting || settling.has(meaning(control))) event.preventDefault();
  },
  true,
);

room.addEventListener("submit", ({ submitter: button, target: form }) => {
  if (!button || form.method === "dialog") return;
  button.classList.add("sent");
  if (form.querySelector("#sit-name")) room.dataset.name = $("#sit-name").value;
  if (button.matches(".closes, .danger")) button.closest("dialog")?.close();
}, true);

room.addEventListener("change", ({ target }) => target.matches("[data-sends]") && target.form.requestSubmit());
room.addEventListener("focusin", ({ target }) => (focusWasInDock = Boolean(target.closest(".dock, #panel"))));
room.addEventListener("close", ({ target }) => {
  for (const details of target.querySelectorAll(".careful")) details.open = false;
}, true);

onAnswer(() => {
  for (const button of $$("button.sent")) button.classList.remove("sent");
  showSettings("select[data-sends]");
  refresh();
});

onUpdate(() => {
  settleNewControls();
  showSettings("select[data-sends]:not(:focus)");
  refresh();

  // A pressed button goes away, and the keyboard's place must not go with it.
  if (focusWasInDock && document.activeElement === document.body) {
    ($("#panel h2") ?? $("#controls")).focus({ preventScroll: true });
  }
  const name = $("#sit-name");
  if (name && !name.value && name !== document.activeElement) name.value = room.dataset.name;
});
