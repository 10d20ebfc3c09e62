// The hint and the seat link are fetched into one dialog, which is cleared before each request.
import { $, room } from "./room.js";

room.addEventListener("htmx:config:request", ({ detail }) => {
  detail.ctx.request.headers["X-CSRFToken"] = room.dataset.csrf;
  $("#aside-content").textContent = "One moment…";
});

room.addEventListener("htmx:error", () => {
  $("#aside-content").textContent = "The site did not answer. Try again in a moment.";
});
