// Restores what a swap does not: the host's settings and the name field.
import { $, $$, onAnswer, onUpdate, room } from "./room.js";

let name = room.dataset.name;

function showSettings(selector) {
  for (const select of $$(selector)) select.value = select.dataset.current;
}

function prefillName() {
  const field = $("#sit-name");
  if (field && !field.value && field !== document.activeElement) field.value = name;
}

room.addEventListener("change", ({ target }) => target.matches("[data-sends]") && target.form.requestSubmit());
room.addEventListener("submit", ({ target }) => (name = target.querySelector("#sit-name")?.value ?? name), true);

onAnswer(() => showSettings("select[data-sends]"));

onUpdate(() => {
  showSettings("select[data-sends]:not(:focus)");
  prefillName();
});
