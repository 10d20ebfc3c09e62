// htmx's requests. One that the site does not answer is tried again, with back-off, and the page says so.
import { focusFirstShown, isFocusLost } from "./focus.js";

const REPLY_MS = 15000;
const [FIRST_RETRY_MS, MAX_RETRY_MS] = [1000, 15000];
const { retrying } = document.querySelector("meta[name=htmx-config]").dataset;

/** The whole response, since a line can also drop in the middle of one. Null if none came. */
async function attempt(url, request) {
  try {
    const response = await fetch(url, { ...request, signal: AbortSignal.timeout(REPLY_MS) });
    await response.clone().blob();
    return response;
  } catch {
    return null;
  }
}

// While the site is down, a proxy answers with errors of its own. Every error page of ours has this element.
async function isAnswer(response) {
  if (!response || response.headers.has("Retry-After")) return false;
  return response.ok || (await response.clone().text()).includes('<main id="main"');
}

function backOff(retries, response) {
  const asked = 1000 * Number(response?.headers.get("Retry-After")) || 0;
  const delay = Math.max(asked, Math.min(FIRST_RETRY_MS * 2 ** retries, MAX_RETRY_MS));
  return new Promise((resolve) => {
    setTimeout(resolve, delay * (1 + Math.random() / 2));
    addEventListener("online", resolve, { once: true });
  });
}

async function fetchUntilAnswered(url, request, target) {
  const notice = Object.assign(document.createElement("p"), { className: "retrying", textContent: retrying });
  notice.setAttribute("role", "alert");
  request.signal.addEventListener("abort", () => notice.remove());
  try {
    for (let retries = 0; ; retries++) {
      const response = await attempt(url, request);
      const isAnswered = await isAnswer(response);
      request.signal.throwIfAborted();
      if (isAnswered) return response;
      if (!notice.isConnected) target.before(notice);
      await backOff(retries, response);
      if (!target.isConnected) request.abort();
      request.signal.throwIfAborted();
    }
  } finally {
    notice.remove();
  }
}

addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.fetch = (url, request) => fetchUntilAnswered(url, request, ctx.target);
});

// If the answer took the pressed button away, focus goes to the answer. Where that replaced
// the target too, htmx makes it the source.
addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.request && isFocusLost()) focusFirstShown(ctx.target, ctx.sourceElement);
});
