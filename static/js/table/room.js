// The table page's root, and the two events that its scripts share.
export const room = document.getElementById("room");

export const $ = (selector) => room.querySelector(selector);
export const $$ = (selector) => [...room.querySelectorAll(selector)];

export const isMyTurn = () => Boolean($("#me [data-turn]"));
export const stage = () => $("#state i").dataset.stage;
export const words = (element) => element?.textContent.replace(/\s+/g, " ").trim() ?? "";

/** The server's fragments have been swapped in. `whole` is true when the page was catching up. */
export function onUpdate(handle) {
  room.addEventListener("table:update", ({ detail }) => handle(detail));
}

/** A message of ours has been taken, refused or lost. */
export function onAnswer(handle) {
  room.addEventListener("table:answer", ({ detail }) => handle(detail));
}

export function emit(name, detail) {
  room.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));
}
