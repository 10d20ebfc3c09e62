// A first-time player gets the primer, until they dismiss it or make a move.
import { $, room } from "./room.js";

function dismiss() {
  $("#welcome").hidden = true;
  preferences.set("welcomed", true);
}

$("#welcome").hidden = Boolean(preferences.values.welcomed);
$("#welcome button").addEventListener("click", dismiss);
room.addEventListener("submit", ({ target }) => target.closest("[data-decision]") && dismiss());
