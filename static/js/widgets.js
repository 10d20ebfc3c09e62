// Small behaviours that any page can ask for with a data attribute.
import { WORDS } from "./words.js";

export const DOUBLE_TAP_MS = 350;

async function copy(button) {
  const input = document.getElementById(button.dataset.copy);
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    document.execCommand("copy"); // Plain HTTP has no clipboard API.
  }
  button.textContent = WORDS.copied;
  setTimeout(() => (button.textContent = WORDS.copy), 2000);
}

function share(button) {
  const url = document.getElementById(button.dataset.share).value;
  navigator.share({ title: "Lowball", url }).catch(() => {}); // Closing the sheet rejects.
}

// The page comes again in the new language, and a table goes on from where it stands.
function speak({ dataset: { language, cookie } }) {
  document.cookie = `${cookie}=${language}; path=/; max-age=31536000; samesite=lax`;
  location.reload();
}

function offerSharing() {
  for (const button of document.querySelectorAll("[data-share]")) button.hidden = !navigator.share;
}

// The second half of a double tap must not shut the dialog, or press anything in it.
export function open(dialog) {
  dialog.classList.add("opening-now");
  setTimeout(() => dialog.classList.remove("opening-now"), DOUBLE_TAP_MS);
  dialog.showModal();
}

function isOutside(dialog, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("dialog") && isOutside(target, event)) target.close();
  const button = target.closest("button");
  if (button?.dataset.copy) copy(button);
  if (button?.dataset.share) share(button);
  if (button?.dataset.language) speak(button);
  if (button?.dataset.opens) open(document.getElementById(button.dataset.opens));
});

// A double tap must not open two tables, or use a link twice.
addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.method !== "post" || event.defaultPrevented || !button) return;
  if (form.querySelector(".sent")) return event.preventDefault();
  button.classList.add("sent");
  setTimeout(() => button.classList.remove("sent"), 10000); // The page may not have gone.
});
addEventListener("pageshow", () => document.querySelector("[method=post] .sent")?.classList.remove("sent"));

// It has the page for when the site cannot be reached, and shows notifications. Plain HTTP allows none.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});

offerSharing();
addEventListener("htmx:after:swap", offerSharing);
