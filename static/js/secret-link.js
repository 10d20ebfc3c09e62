// Moves a private link's secret from the address into the form that confirms it.
const form = document.querySelector("[data-secret-link]");

function takeSecret() {
  form.elements.secret.value = location.hash.slice(1) || history.state?.secret || "";
  const secret = form.elements.secret.value;
  history.replaceState({ secret }, "", location.pathname); // It survives a reload, unseen.
  form.querySelector("button").disabled = !secret;
  form.querySelector(".error").hidden = Boolean(secret);
}

takeSecret();
addEventListener("hashchange", takeSecret);
