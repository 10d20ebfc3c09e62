// Keeps the preset and the switches in step, and rules out combinations that make no sense.
import { chips } from "./chips.js";

const about = document.getElementById("preset-about");
const presets = JSON.parse(about.dataset.presets);
const words = JSON.parse(about.dataset.words);
const form = about.closest("form");
const fields = form.elements;
const LIMIT_ONLY = ["sevens", "double_after_draw", "check_raise", "cap"];
const STAKES = ["big_blind", "starting_chips"];

// NaN fails no comparison here, so the server gets to explain an unreadable amount.
const amount = (name) => chips(fields[name].value) ?? NaN;
const switches = (preset) => Object.entries(preset.switches).filter(([name]) => !STAKES.includes(name));
const hasBlinds = () => fields.forced_bets.value !== "antes";

let anteWithBlinds = "0";

function followPreset() {
  const preset = presets[fields.preset.value];
  if (preset) for (const [name, value] of switches(preset)) fields[name].value = value;
  else form.querySelector(".customise").open = true;
}

// Antes alone need an ante, which does not stay once the blinds are back.
function followForcedBets() {
  if (hasBlinds()) fields.ante.value = anteWithBlinds;
  else if (!amount("ante")) fields.ante.value = Math.floor(amount("big_blind") / 5) || 1;
}

function followSwitches(changed) {
  if (fields.betting.value !== "limit") {
    for (const name of LIMIT_ONLY) fields[name].value = presets.house.switches[name];
  }
  if (changed === "forced_bets") followForcedBets();
  const matches = (key) => switches(presets[key]).every(([name, value]) => fields[name].value === value);
  fields.preset.value = Object.keys(presets).find(matches) ?? "custom";
}

// Starting chips that were left as they came follow the format.
function followFormat() {
  const usual = JSON.parse(about.dataset.startingChips);
  if (Object.values(usual).includes(amount("starting_chips"))) fields.starting_chips.value = usual[fields.format.value];
}

function show() {
  if (hasBlinds()) anteWithBlinds = fields.ante.value;
  const preset = presets[fields.preset.value];
  about.textContent = preset?.about ?? words.custom;
  for (const name of LIMIT_ONLY) fields[name].disabled = fields.betting.value !== "limit";

  const [ante, blind] = [amount("ante"), amount("big_blind")];
  const refuse = (name, ...cases) => fields[name].setCustomValidity(cases.find(([wrong]) => wrong)?.[1] ?? "");
  refuse("big_blind", [blind < 2 || blind % 2 === 1, words.oddBlind]);
  refuse("starting_chips", [amount("starting_chips") < blind, words.fewChips]);
  refuse(
    "ante",
    [!hasBlinds() && ante === 0, words.noAnte],
    [blind > 0 && ante >= blind, words.largeAnte],
  );
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "preset") followPreset();
  else if (target.name === "format") followFormat();
  else if (target.name in presets.house.switches) followSwitches(target.name);
  show();
});
// The browser can only point at a wrong field that is in view.
form.addEventListener("invalid", () => (form.querySelector(".customise").open = true), true);
addEventListener("pageshow", show);
// On a slow connection, a preset can be chosen before this script arrives.
if (!fields.preset.selectedOptions[0].defaultSelected) followPreset();
if (!fields.format.selectedOptions[0].defaultSelected) followFormat();
show();
