// Choices kept in this browser, mirrored as data attributes on <html>.
// A classic script in <head>, so that the theme is set before the first paint.
window.preferences = {
  values: {},

  load() {
    try {
      this.values = JSON.parse(localStorage.getItem("lowball")) ?? {};
    } catch {
      // Storage is blocked, so choices last as long as the page.
    }
    this.apply();
  },

  set(name, value) {
    this.values[name] = value;
    this.apply();
    try {
      localStorage.setItem("lowball", JSON.stringify(this.values));
    } catch {
      // As above.
    }
  },

  apply() {
    const { dataset } = document.documentElement;
    for (const [name, value] of Object.entries(this.values)) {
      if (value) dataset[name] = value;
      else delete dataset[name];
    }
    for (const input of document.querySelectorAll("[data-preference]")) {
      const value = this.values[input.dataset.preference];
      if (input.type === "checkbox") input.checked = Boolean(value);
      else input.value = value ?? "";
    }
    dispatchEvent(new Event("preferences"));
  },
};

preferences.load();
addEventListener("DOMContentLoaded", () => preferences.apply());
addEventListener("storage", () => preferences.load());
addEventListener("change", ({ target }) => {
  const name = target.dataset?.preference;
  if (name) preferences.set(name, target.type === "checkbox" ? target.checked : target.value);
});
