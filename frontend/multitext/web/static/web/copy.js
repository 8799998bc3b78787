/** Copy a link or a token. Where the browser has no clipboard, as over plain HTTP, select it. */

const field = /** @type {HTMLInputElement} */ (document.getElementById("secret"));
const button = /** @type {HTMLButtonElement} */ (document.getElementById("copy"));

field.addEventListener("focus", () => field.select());
button.hidden = !navigator.clipboard;
button.addEventListener("click", async () => {
  await navigator.clipboard.writeText(field.value);
  button.textContent = button.dataset.done ?? "";
});
