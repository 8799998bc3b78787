/** Proposes the browser's own time zone, if the server knows it. */

const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
for (const option of document.querySelectorAll("option")) {
  if (option.value === timeZone) option.selected = true;
}
