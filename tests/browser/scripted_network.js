// A network that follows `window.script`, on a clock of its own, and a record of what the page did.
// test_stand_in.py has the same network for the page's stand-in.
(() => {
  const [phases, latency, slowLatency, random] = window.script;
  const timers = new Map();
  let [now, ids] = [0, 0];
  const steps = [];
  const record = (step) => steps.push([now, step]);
  const phaseAt = (time) => phases.findLast(([from]) => from <= time)[1];
  const lasts = (since, ...states) => phases.every(([from, state]) => from <= since || from > now || !states.includes(state));

  function schedule(callback, delay = 0, every = null) {
    timers.set(++ids, { callback, at: now + Math.trunc(delay), every });
    return ids;
  }
  window.setTimeout = (callback, delay) => schedule(callback, delay);
  window.setInterval = (callback, delay) => schedule(callback, delay, delay);
  window.clearTimeout = (id) => timers.delete(id);
  Date.now = () => 1e12 + now;
  Math.random = () => random;

  const screen = () => ({ build: document.querySelector("#room").dataset.build });

  window.WebSocket = class {
    static OPEN = 1;

    constructor() {
      record("open");
      this.born = now;
      const state = phaseAt(now);
      if (state === "dark") return;
      schedule(() => {
        if (["down", "router", "no sockets"].includes(state)) return this.onclose?.({ code: 1006 });
        this.readyState = 1;
        this.#say({ pong: true });
        if (state === "refusing") return this.onclose?.({ code: 4429 });
        this.#watch();
      }, latency);
    }

    #watch() {
      if (!lasts(this.born, "dark")) return;
      if (!lasts(this.born, "down")) return this.onclose?.({ code: 1006 });
      if (!this.hasScreen && phaseAt(now) !== "crowded") this.#say((this.hasScreen = screen()));
      if (this.onmessage) schedule(() => this.#watch(), 1000);
    }

    #say(frame) {
      if (lasts(this.born, "dark")) this.onmessage?.({ data: JSON.stringify(frame) });
    }

    send() {
      record("ping");
      schedule(() => this.#say({ pong: true }), phaseAt(now) === "slow" ? slowLatency : latency);
    }

    close() {}
  };

  window.fetch = (_, { signal }) =>
    new Promise((resolve, reject) => {
      record("poll");
      signal.addEventListener("abort", reject);
      const state = phaseAt(now);
      const answer = (type, ok, frame) => resolve({ ok, headers: { get: () => type }, json: async () => frame });
      if (state === "dark") return;
      schedule(() => {
        if (state === "down") reject();
        else if (["router", "crowded"].includes(state)) answer("application/json", false, {});
        else answer("application/vnd.lowball+json", true, state === "refusing" ? { trouble: "No." } : { pong: true });
      }, latency);
    });

  const settle = () => new Promise((resolve) => scheduler.postTask(resolve));

  window.runScript = async (until) => {
    let mode = "starting";
    while (true) {
      const [id, timer] = [...timers].reduce((a, b) => (b[1].at < a[1].at ? b : a));
      if (timer.at > until) return steps;
      now = timer.at;
      if (timer.every) timer.at += timer.every;
      else timers.delete(id);
      timer.callback();
      await settle();
      const shown = document.querySelector("#room").dataset.connection ?? mode;
      if (shown !== mode) record((mode = shown));
    }
  };
})();
