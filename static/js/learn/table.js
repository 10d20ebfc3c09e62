// A lesson's or a drill's table. It has the live table's buttons and keys, and a move is one POST.
import { animate } from "../motion.js";
import "../table/buttons.js";
import { onCommand } from "../table/commands.js";
import "../table/glossary.js";
import "../table/keys.js";
import "../table/moves.js";
import { refuse } from "../table/notices.js";
import { $, $$, emit, room, stage } from "../table/room.js";
import { play } from "../table/sound.js";

const REPLY_MS = 15000;

function playNews() {
  const lines = $$("#news li");
  animate(lines, stage());
  new Set(lines.map((line) => line.dataset.cue)).forEach(play);
}

function show(page, address, message) {
  for (const id of ["progress", "scene"]) $(`#${id}`).replaceChildren(...page.getElementById(id).childNodes);
  $("#refusal").replaceChildren();
  history.replaceState($("#answer") && { answered: message }, "", address);
  emit("update", {});
  playNews();
  const next = $("#answer") ?? $("#guide");
  next.focus({ preventScroll: true });
  next.scrollIntoView({ block: "start" });
}

async function post(message, more = {}) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": room.dataset.csrf, ...more };
  const request = { method: "POST", headers, body: JSON.stringify(message), signal: AbortSignal.timeout(REPLY_MS) };
  try {
    const response = await fetch(location.href, request);
    return [new DOMParser().parseFromString(await response.text(), "text/html"), response.url];
  } catch {
    return [];
  }
}

onCommand(async (message) => {
  const [page, address] = await post(message);
  if (page?.getElementById("scene")) show(page, address, message);
  else refuse(page?.querySelector("#main > p")?.textContent ?? room.dataset.noAnswer);
  emit("answer", {});
});

// A drill keeps its answer through a reload, a change of language, or Back.
async function showAnswerAgain(message) {
  const [page, address] = await post(message, { "Lowball-Repeat": "true" });
  if (page?.getElementById("scene")) show(page, address, message);
}

playNews();
if (history.state?.answered) showAnswerAgain(history.state.answered);
