// Choices not yet sent: marked cards, the size of a bet, and pre-actions.
// None of them leaves this page until it is a move.
import { chips } from "../chips.js";
import { $, $$, onUpdate, room } from "./room.js";

const PRE_ACTION_MS = 450; // An instant move would reveal the pre-action, and the double-tap guard must end first.

let ticked = null;

function labelDraw() {
  const count = $$("#cards :checked").length;
  const button = $("#draw button");
  if (button) button.textContent = count ? `Draw ${count}` : "Stand pat";
}

// A mark's id names its hand, so it outlasts a reload but never the hand.
function rememberMarks() {
  history.replaceState({ ...history.state, marks: $$("#cards :checked").map((box) => box.id) }, "");
}

function restoreMarks() {
  for (const box of $$("#cards input")) box.checked ||= history.state?.marks?.includes(box.id);
  labelDraw();
}

function labelRaise() {
  const field = $(".sizing [name=amount]");
  if (!field) return;
  const button = $("#raise button");
  const { verb, bet, stack } = button.dataset;
  const to = chips(field.value);
  const cost = to - bet;
  button.textContent = `${verb} ${to?.toLocaleString("en-GB") ?? "…"}`;
  if (cost === Number(stack)) button.ariaDescription = "all in";
  else button.ariaDescription = bet > 0 && cost > 0 ? `costs ${cost.toLocaleString("en-GB")}` : null;
  if (to !== null) $(".sizing [type=range]").value = to;
}

function setAmount(to) {
  $(".sizing [name=amount]").value = to;
  labelRaise();
}

// A pre-action's id names its hand, its round and its price, so any change of those cancels it.
function carryOutPreAction() {
  const chosen = ticked;
  const answer = () => $(`[data-answers="${chosen}"]`);
  if (chosen && answer()) {
    const { decision } = answer().closest("[data-decision]").dataset;
    const stillOpen = () => $(`[data-decision="${decision}"]`);
    setTimeout(() => stillOpen() && answer().click(), PRE_ACTION_MS * (1 + Math.random()));
  }
  if (!document.getElementById(chosen)) ticked = null;
}

room.addEventListener("input", ({ target }) => {
  if (target.matches("#cards input")) {
    rememberMarks();
    labelDraw();
  } else if (target.matches(".sizing [type=range]")) setAmount(target.value);
  else if (target.matches(".sizing input")) labelRaise();
  else if (target.matches(".pre-actions input")) {
    ticked = target.checked ? target.id : null;
    for (const box of $$(".pre-actions input")) box.checked = box.id === ticked;
  }
});

room.addEventListener("click", ({ target }) => target.dataset.to && setAmount(target.dataset.to));

restoreMarks();

onUpdate(() => {
  labelDraw();
  labelRaise();
  carryOutPreAction();
});
