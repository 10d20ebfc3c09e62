// The hint and the private links are fetched into one dialog, which is cleared before each.
import { WORDS } from "../words.js";
import { $, onUpdate, room } from "./room.js";

const content = $("#aside-content");
let request = null;

room.addEventListener("htmx:config:request", ({ detail, target }) => {
  request = detail.ctx.request;
  request.headers["X-CSRFToken"] = room.dataset.csrf;
  if (!content.contains(target)) content.textContent = WORDS.moment;
});

// A request is tried until it is answered, and a device link asks every second whether it has been followed.
$("#aside").addEventListener("close", () => {
  request?.abort();
  content.replaceChildren();
});

onUpdate(() => {
  const used = $("#seat-link-used");
  if (used && $("[name=do][value=take_back]")) content.replaceChildren(used.content);
});
