// Where focus goes when its control has gone, as a pressed button soon does.
import { focusFirstShown, isFocusLost } from "../focus.js";
import { $, $$, onUpdate, room } from "./room.js";

export const focusOnPlay = () => focusFirstShown($("#panel h2"), $("#controls"), $("#talk-toggle"));

function keepFocus() {
  if (!isFocusLost()) return;
  const dialog = $$("dialog[open]").at(-1);
  if (dialog) focusFirstShown(dialog.querySelector("h2"));
  else focusOnPlay();
}

// Last of all, since other scripts show and hide things on the same events.
onUpdate(() => queueMicrotask(keepFocus));
addEventListener("click", keepFocus);
addEventListener("keyup", keepFocus);
room.addEventListener("close", keepFocus, true);
