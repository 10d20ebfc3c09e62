// This page stands at the address that could not be reached, so loading it again is the way back.
const RETRY_MS = 5000;

async function returnIfReachable() {
  const response = await fetch("/healthz", { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (response?.ok) goBack();
}

const goBack = () => (location.pathname === "/offline/" ? location.replace("/") : location.reload());

document.querySelector("button").addEventListener("click", goBack);
addEventListener("online", returnIfReachable);
setInterval(returnIfReachable, RETRY_MS);
