// Restores what a swap does not: the host's settings, the name field and keyboard focus.
import { $, $$, onAnswer, onUpdate, room } from "./room.js";

let name = room.dataset.name;
let focusWasInDock = false;

function showSettings(selector) {
  for (const select of $$(selector)) select.value = select.dataset.current;
}

function prefillName() {
  const field = $("#sit-name");
  if (field && !field.value && field !== document.activeElement) field.value = name;
}

// A pressed button is removed, and focus must stay near it.
function keepFocus() {
  if (focusWasInDock && document.activeElement === document.body) {
    ($("#panel h2") ?? $("#controls")).focus({ preventScroll: true });
  }
}

room.addEventListener("change", ({ target }) => target.matches("[data-sends]") && target.form.requestSubmit());
room.addEventListener("focusin", ({ target }) => (focusWasInDock = Boolean(target.closest(".dock, #panel"))));
room.addEventListener("submit", ({ target }) => (name = target.querySelector("#sit-name")?.value ?? name), true);

onAnswer(() => showSettings("select[data-sends]"));

onUpdate(() => {
  showSettings("select[data-sends]:not(:focus)");
  keepFocus();
  prefillName();
});
