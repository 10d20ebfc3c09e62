// Lets a test move a page's time forward. Left alone, time runs as usual.
// Timeouts and the date move separately, because the page takes a late reply for a dead socket.
(() => {
  const [set, clear, now] = [setTimeout, clearTimeout, Date.now];
  const pending = new Map();
  let skipped = 0;

  function run(id) {
    const timeout = pending.get(id);
    clearTimeout(id);
    timeout?.callback();
  }

  window.setTimeout = (callback, delay = 0, ...values) => {
    const id = set(() => run(id), delay);
    pending.set(id, { callback: () => callback(...values), due: performance.now() + delay });
    return id;
  };
  window.clearTimeout = (id) => {
    pending.delete(id);
    clear(id);
  };
  Date.now = () => now() + skipped;

  window.testClock = {
    /** Runs now, in their order, the timeouts that are due within this long. */
    runTimeouts(ms) {
      const due = [...pending].filter(([, { due }]) => due <= performance.now() + ms);
      for (const [id] of due.sort(([, a], [, b]) => a.due - b.due)) run(id);
    },
    moveDate: (ms) => (skipped += ms),
  };
})();
