// Buttons show at once that they were pressed, and ignore taps that cannot have been meant.
import { $, $$, onAnswer, onUpdate, room } from "./room.js";

const SETTLE_MS = 350; // Longer than a double tap.

let decision = $("[data-decision]")?.dataset.decision;
let settling = null;
let focusWasInDock = false;

function refresh() {
  const offline = room.hasAttribute("data-offline");
  for (const button of $$("form[hx-ws\\:send] button")) {
    const unsettled = settling && button.closest("[data-decision], #panel");
    button.ariaDisabled = offline || unsettled ? "true" : null;
  }
}

function settle() {
  clearTimeout(settling);
  settling = setTimeout(() => {
    settling = null;
    refresh();
  }, SETTLE_MS);
}

function release() {
  for (const button of $$("button.sent")) button.classList.remove("sent");
  for (const select of $$("select[data-sends]")) select.value = select.dataset.current;
}

/** For a choice that the player made earlier, so that there is no stray tap to guard against. */
export function press(button) {
  settling = null;
  button.form.requestSubmit(button);
}

room.addEventListener(
  "submit",
  (event) => {
    const { submitter: button, target: form } = event;
    if (!button || form.method === "dialog") return;
    const isMove = button.closest("[data-decision]");
    if (button.matches(".sent") || isMove?.querySelector(".sent") || (settling && button.ariaDisabled)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    button.classList.add("sent");
    if (button.matches(".closes, .danger")) button.closest("dialog")?.close();
  },
  true,
);

room.addEventListener("change", ({ target }) => target.matches("[data-sends]") && target.form.requestSubmit());
room.addEventListener("focusin", ({ target }) => (focusWasInDock = Boolean(target.closest(".dock, #panel"))));
room.addEventListener("close", ({ target }) => {
  for (const details of target.querySelectorAll(".careful")) details.open = false;
}, true);

onAnswer(() => {
  release();
  refresh();
});

onUpdate(() => {
  const current = $("[data-decision]")?.dataset.decision ?? $("#final-heading")?.id;
  if (current && current !== decision) settle();
  decision = current;
  for (const select of $$("select[data-sends]:not(:focus)")) select.value = select.dataset.current;
  refresh();

  // A pressed button goes away, and the keyboard's place must not go with it.
  if (focusWasInDock && document.activeElement === document.body) {
    ($("#panel h2") ?? $("#controls")).focus({ preventScroll: true });
  }
  const name = $("#sit-name");
  if (name && !name.value && name !== document.activeElement) name.value = room.dataset.name;
});
