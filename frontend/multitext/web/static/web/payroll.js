document.getElementById("print")?.addEventListener("click", () => window.print());

const all = document.getElementById("tick-all");
if (all instanceof HTMLInputElement) {
  all.addEventListener("change", () => {
    for (const box of document.getElementsByName("chosen")) {
      if (box instanceof HTMLInputElement) box.checked = all.checked;
    }
  });
}
