// Both styles share this script, so it finds elements by data attributes and never by class.
const toastMilliseconds = 4000;
const toast = document.querySelector("[data-toast]");
let toastTimer;

function showToast(text) {
  toast.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), toastMilliseconds);
}

async function addToCart(product) {
  const response = await fetch("/cart/add", { method: "POST", body: new URLSearchParams({ product }) });
  if (response.redirected) {
    location.assign(response.url);
    return;
  }
  const reply = await response.json();
  const badge = document.querySelector("[data-count]");
  badge.textContent = reply.count;
  badge.hidden = false;
  showToast(reply.toast);
}

for (const button of document.querySelectorAll("[data-add]")) {
  button.addEventListener("click", () => addToCart(button.dataset.add).catch(() => showToast("Something went wrong")));
}
for (const button of document.querySelectorAll("[data-open]")) {
  button.addEventListener("click", () => document.getElementById(button.dataset.open).showModal());
}
for (const select of document.querySelectorAll("[data-submit]")) {
  select.addEventListener("change", () => select.form.requestSubmit());
}
if (toast.textContent) {
  showToast(toast.textContent);
}
