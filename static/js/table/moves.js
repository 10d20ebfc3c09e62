// Choices not yet sent: marked cards, the size of a bet, and pre-actions.
// None of them leaves this page until it is a move.
import { WORDS, fill } from "../words.js";
import { $, $$, onUpdate, room } from "./room.js";
import { fromField, shown, toField } from "./units.js";

const PRE_ACTION_MS = 450; // An instant move would reveal the pre-action, and the double-tap guard must end first.

let ticked = null;
let fieldState = null;

function labelDraw() {
  const count = $$("#cards :checked").length;
  const button = $("#draw button");
  if (!button) return;
  button.textContent = WORDS.draws[count];
  button.classList.toggle("primary", count > 0 || !("paired" in button.dataset));
}

// A mark's id names its hand, so it outlasts a reload but never the hand.
function rememberMarks() {
  history.replaceState({ ...history.state, marks: $$("#cards :checked").map((box) => box.id) }, "");
}

function restoreMarks() {
  for (const box of $$("#cards input")) box.checked ||= history.state?.marks?.includes(box.id);
  labelDraw();
}

function markAsHinted(hint) {
  for (const box of $$("#cards input")) box.checked = hint.dataset.marks.split(" ").includes(box.value);
  rememberMarks();
  labelDraw();
  hint.closest("dialog").close();
}

// As the server words it. With nothing in yet, the amount is its own cost.
function costOf(to, bet, stack) {
  if (to - bet === stack) return bet ? fill(WORDS.allInFor, { chips: shown(stack) }) : WORDS.allIn;
  return bet ? fill(WORDS.costs, { chips: shown(to - bet) }) : "";
}

// In big blinds the field is rounded, so while it reads as the slider does, the slider is exact.
function chosenAmount() {
  const [slider, field] = $$(".sizing input");
  return field.value === toField(slider.value) ? Number(slider.value) : fromField(field.value);
}

// An amount that cannot be bet is not offered, and the limits stand in its place.
function labelRaise() {
  const slider = $(".sizing [type=range]");
  if (!slider) return;
  const button = $("#raise button");
  const { verb, bet, stack } = button.dataset;
  const to = chosenAmount();
  const isAllowed = to >= slider.min && to <= slider.max;
  const note = isAllowed ? costOf(to, Number(bet), Number(stack)) : fill(WORDS.between, { least: shown(slider.min), most: shown(slider.max) });
  button.textContent = fill(WORDS[verb], { chips: isAllowed ? shown(to) : "…" });
  button.setAttribute("aria-description", note);
  $(".sizing [name=amount]").setCustomValidity(to === null && preferences.values.bigBlinds ? WORDS.notBlinds : "");
  if (to !== null) slider.value = to;
}

function setAmount(to) {
  const [slider, field] = $$(".sizing input");
  slider.value = to;
  field.value = toField(to);
  labelRaise();
}

// The server fills a new field with chips.
function showAmountInUnits() {
  const [slider, field] = $$(".sizing input");
  const state = field && `${field.id} ${toField(slider.max)}`;
  if (field && state !== fieldState && (fieldState || preferences.values.bigBlinds)) setAmount(slider.value);
  if (field) field.inputMode = preferences.values.bigBlinds ? "decimal" : "numeric";
  fieldState = state;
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

room.addEventListener("click", ({ target }) => {
  const size = target.closest("[data-to]"); // A translator puts a button's text in elements of its own.
  if (size) setAmount(size.dataset.to);
  const hint = target.closest("[data-marks]");
  if (hint) markAsHinted(hint);
});

// The server takes chips. What cannot be read as blinds must not pass for chips.
room.addEventListener("formdata", ({ target, formData }) => {
  if (target.id === "raise" && $(".sizing") && preferences.values.bigBlinds) formData.set("amount", chosenAmount() ?? "");
}, true);

addEventListener("preferences", showAmountInUnits);
restoreMarks();
showAmountInUnits();

onUpdate(() => {
  labelDraw();
  showAmountInUnits();
  labelRaise();
  carryOutPreAction();
});
