// A key presses whichever control carries it as `data-key`.
import { describeHand } from "./narrator.js";
import { $ } from "./room.js";
import { openTalk } from "./talk.js";

const OWN = {
  m: () => preferences.set("muted", !preferences.values.muted),
  s: describeHand,
};

addEventListener("keydown", (event) => {
  const { target } = event;
  const typing = target.matches("input:not([type=checkbox], [type=range]), select, textarea");
  if (event.key === "Escape" && typing && !target.closest("dialog")) $("#controls").focus();
  if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (preferences.values.noKeys || $("dialog[open]") || event.key?.length !== 1) return;

  const key = event.key.toLowerCase();
  const control = $(`[data-key="${CSS.escape(key)}"]`);
  if (!control && !OWN[key]) return;
  event.preventDefault();
  if (!control) OWN[key]();
  else if (control.id === "say-text") {
    openTalk(true);
    control.focus();
  } else control.click();
});
