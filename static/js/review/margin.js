// The transcript, the coach's notes and the links, kept in line with the step in view.
const CONTEXT_PX = 48;

const transcript = document.getElementById("transcript");
const entryOf = (step) => transcript.querySelector(`[data-step="${step}"]`);

function followInTranscript(step, isLast) {
  const said = isLast ? document.querySelector("#now .said").innerHTML : "";
  document.getElementById("outcome").innerHTML = said;
  transcript.querySelector("[aria-current]").removeAttribute("aria-current");
  const entry = entryOf(step);
  entry.setAttribute("aria-current", "step");
  // Not scrollIntoView, which would move a phone's whole page away from the table.
  const least = entry.offsetTop + entry.offsetHeight + CONTEXT_PX - transcript.clientHeight;
  transcript.scrollTop = Math.min(Math.max(transcript.scrollTop, least), entry.offsetTop - CONTEXT_PX);
}

/** The note on the decision that is now faced, or else on the one just made. */
function showNote(step) {
  const notes = [...document.querySelectorAll("[data-faced]")];
  const noteAt = (faced) => notes.find((note) => Number(note.dataset.faced) === faced);
  const shown = noteAt(step) ?? noteAt(step - 1);
  for (const note of notes) {
    note.hidden = note !== shown;
    const entry = entryOf(Number(note.dataset.faced) + 1);
    if (!entry.querySelector(".verdict")) entry.append(note.querySelector(".verdict").cloneNode(true));
  }
  document.querySelector("[data-between-notes]")?.toggleAttribute("hidden", Boolean(shown));
}

function pointLinksAt(step) {
  for (const link of document.querySelectorAll("#share .link-box input")) {
    link.value = link.value.replace(/\d+$/, step);
  }
  for (const field of document.getElementsByName("step")) field.value = step;
}

export function follow(step, isLast) {
  showNote(step);
  followInTranscript(step, isLast);
  pointLinksAt(step);
}
