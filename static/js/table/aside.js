// The hint and the private links are fetched into one dialog, which is cleared before each.
import { $, room } from "./room.js";

const content = $("#aside-content");

room.addEventListener("htmx:config:request", ({ detail, target }) => {
  detail.ctx.request.headers["X-CSRFToken"] = room.dataset.csrf;
  if (!content.contains(target)) content.textContent = "One moment…";
});

room.addEventListener("htmx:error", ({ target }) => {
  if (!content.contains(target)) content.textContent = "The site did not answer. Try again in a moment.";
});

// A device link asks every second whether it has been followed, until it is taken away.
$("#aside").addEventListener("close", () => content.replaceChildren());
