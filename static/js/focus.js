// Keeps the keyboard's place when the element that holds it is removed or hidden.
let last = null;

const isShown = (element) => element?.getClientRects().length && getComputedStyle(element).visibility === "visible";

export function focusFirstShown(...places) {
  const place = places.find(isShown);
  if (!place) return;
  if (place.tabIndex < 0) place.tabIndex = -1;
  place.focus({ preventScroll: true });
}

export const isFocusLost = () => last && !isShown(last) && [last, document.body].includes(document.activeElement);

addEventListener("focusin", ({ target }) => (last = target));
