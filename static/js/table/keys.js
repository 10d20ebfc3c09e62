// A key presses whichever control carries it as `data-key`.
import { focusOnPlay } from "./focus.js";
import { $ } from "./room.js";

/** Keys that do something else than press a control. Other scripts add theirs. */
export const shortcuts = { m: () => preferences.set("muted", !preferences.values.muted) };

/** A key's own Latin letter, or else its place on the keyboard, as for Cyrillic or AZERTY's top row. */
function keyOf({ key = "", code = "", shiftKey }) {
  if (/^[a-z\d?]$/i.test(key)) return key.toLowerCase();
  if (code.startsWith("Digit") && !shiftKey) return code.at(-1);
  const isOtherAlphabet = /[\p{L}\p{M}]/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return isOtherAlphabet && code.startsWith("Key") ? code.at(-1).toLowerCase() : null;
}

addEventListener("keydown", (event) => {
  const { target } = event;
  const typing = target.matches("input:not([type=checkbox], [type=range]), select, textarea");
  if (event.key === "Escape" && typing && !target.closest("dialog")) focusOnPlay();
  if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (preferences.values.noKeys || $("dialog[open]")) return;

  const key = keyOf(event);
  const control = key && $(`[data-key="${key}"]`);
  if (control?.id === "ledger-button" && !control.offsetParent) return;
  if (!control && !shortcuts[key]) return;
  event.preventDefault();
  if (shortcuts[key]) shortcuts[key]();
  else control.click();
});
