// The home page's form: it sums up the choices that are folded away, and Enter presses the right button.
import { chips } from "./chips.js";
import { showLook } from "./portraits.js";
import { figure, fill } from "./words.js";

const form = document.querySelector(".opening");
const fields = form.elements;
const summary = document.getElementById("summary");
const words = JSON.parse(summary.dataset.words);
const [friends, computers] = ["friends", "computers"].map((way) => form.querySelector(`[name=with][value=${way}]`));
let button = computers;

const label = (name) => fields.namedItem(name).selectedOptions[0].text;

function stakes() {
  const usual = JSON.parse(document.getElementById("preset-about").dataset.startingChips)[fields.format.value];
  const [blind, stack] = [chips(fields.big_blind.value), chips(fields.starting_chips.value)];
  const isUsual = blind === Number(summary.dataset.usualBlind) && stack === usual;
  return isUsual || !blind || !stack ? "" : fill(words.stakes, { blind: figure(blind), chips: figure(stack) });
}

function sumUp() {
  const isTournament = fields.format.value === "tournament";
  const format = fields.format.value === "match" ? words.hands[label("length")] : label("format");
  summary.textContent = [format, fill(words.rules, { title: label("preset") }), stakes()].filter(Boolean).join(" · ");
  const table = [isTournament ? "" : words.seats[label("size")], label("turn_seconds"), fields.listed.checked && words.listed];
  friends.setAttribute("aria-description", table.filter(Boolean).join(" · "));
  computers.setAttribute("aria-description", `${words.opponents[label(isTournament ? "rivals" : "computers")]} · ${label("level")}`);
}

// After terms.js, which may change other fields in answer to this one.
addEventListener("input", ({ target }) => {
  button = { friends, computers }[target.closest("[data-way]")?.dataset.way] ?? button;
  sumUp();
});
addEventListener("pageshow", sumUp);

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  const dialog = event.target.closest("dialog");
  if (dialog) dialog.close();
  else button.click();
});
form.addEventListener("click", ({ target }) => target.closest("dialog button")?.closest("dialog").close());
// The server learns of a face when a game starts. Until then it must outlast a visit to Learn.
const look = () => [fields.face.value, fields.colour.value];
document.getElementById("look").addEventListener("change", () => preferences.set("unsentLook", look()));
form.addEventListener("submit", () => preferences.set("unsentLook", null));
[fields.face.value, fields.colour.value] = preferences.values.unsentLook ?? look();
showLook();

form.addEventListener("invalid", () => (form.querySelector(".choices-fold").open = true), true);
sumUp();
