/** Closes the header's menu on Escape or a click elsewhere. It opens without any script. */

const menu = document.querySelector("details.menu");

if (menu instanceof HTMLDetailsElement) {
  document.addEventListener("click", (event) => {
    if (!event.composedPath().includes(menu)) menu.open = false;
  });
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}
