// Moves a private link's secret from the address into the form that confirms it.
const form = document.querySelector("[data-secret-link]");

function takeSecret() {
  // Without whatever a chat app left stuck to the link's end.
  const secret = /^#([a-z\d]+)/i.exec(location.hash)?.[1] ?? history.state?.secret ?? "";
  form.elements.secret.value = secret;
  history.replaceState({ secret }, "", location.pathname); // It survives a reload, unseen.
  form.querySelector("button").disabled = !secret;
  form.querySelector(".error").hidden = Boolean(secret);
}

takeSecret();
addEventListener("hashchange", takeSecret);
