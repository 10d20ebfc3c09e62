// Temporary notices, on screen and for screen readers.
import { $ } from "./room.js";

const timers = new Map();

/** `content` is text or a node. */
export function flash(element, content, seconds = 5) {
  element.replaceChildren(content);
  clearTimeout(timers.get(element));
  timers.set(element, setTimeout(() => (element.textContent = ""), seconds * 1000));
}

// An open dialog covers the page, so it has a place of its own for a refusal.
export const refuse = (text) => flash($("dialog[open] [data-refusal]") ?? $("#refusal"), text);

export function announce(text) {
  if (!text) return;
  const announcer = $("#announcer");
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (announcer.children.length > 8) announcer.firstChild.remove();
}
