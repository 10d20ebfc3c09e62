// A first-time player gets the primer, until they dismiss it or make a move. Against computers
// they are also asked, once, before they stand pat on a pair.
import { open } from "../widgets.js";
import { $, room } from "./room.js";

const question = $("#pat-on-a-pair");
let askedAt = null;

function dismiss() {
  $("#welcome").hidden = true;
  preferences.set("welcomed", true);
}

function askBeforeKeepingAPair(event) {
  const button = event.target.closest("[data-asks]");
  if (!button || event.defaultPrevented || $("#cards :checked") || !preferences.values.newcomer) return;
  event.preventDefault();
  preferences.set("newcomer", false);
  askedAt = button.closest("[data-decision]").dataset.decision;
  open(question);
}

if (!preferences.values.welcomed) preferences.set("newcomer", preferences.values.newcomer ?? true);
$("#welcome").hidden = Boolean(preferences.values.welcomed);
$("#welcome button").addEventListener("click", dismiss);
room.addEventListener("submit", ({ target }) => target.closest("[data-decision]") && dismiss());
room.addEventListener("click", askBeforeKeepingAPair);
question.addEventListener("close", () => {
  if (question.returnValue === "pat") $(`[data-decision="${askedAt}"] [data-asks]`)?.click();
});
