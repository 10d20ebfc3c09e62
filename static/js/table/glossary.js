// A tap on a word of the game explains it. The words on a seat are small, so the whole seat counts.
import { flash } from "./notices.js";
import { $, room } from "./room.js";

const SECONDS = 9;

function entryOf(term) {
  const [word, meaning] = $(`#term-${term}`).children;
  const entry = document.createElement("span");
  entry.append(Object.assign(document.createElement("b"), { textContent: word.textContent }), ": ", meaning.textContent);
  return entry;
}

room.addEventListener("click", ({ target }) => {
  const word = target.closest("[data-term]");
  const words = word ? [word] : [...(target.closest(".seat, .centre")?.querySelectorAll("[data-term]") ?? [])];
  const entries = document.createDocumentFragment();
  entries.append(...[...new Set(words.map(({ dataset }) => dataset.term))].map(entryOf));
  flash($("#explanation"), entries, SECONDS);
});
