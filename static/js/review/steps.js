// The server draws every step. They are fetched in runs and kept, so that scrubbing never waits.
const { steps, stepsAFetch } = document.getElementById("replayer").dataset;
const runs = new Map();
const REPLY_MS = 10000;

async function fetchRun(first) {
  const address = new URL(steps, location);
  address.searchParams.set("step", first);
  const response = await fetch(address, { signal: AbortSignal.timeout(REPLY_MS) });
  if (!response.ok) throw new Error(`The steps could not be fetched: ${response.status}`);
  const run = document.createElement("template");
  run.innerHTML = await response.text();
  return run.content;
}

/** A step's parts, each naming the element that it fills. Null if the server cannot give them. */
export async function partsOf(step) {
  const first = step - (step % stepsAFetch);
  if (!runs.has(first)) runs.set(first, fetchRun(first));
  try {
    return (await runs.get(first)).querySelectorAll(`[data-step="${step}"] > [data-for]`);
  } catch {
    runs.delete(first);
    return null;
  }
}
