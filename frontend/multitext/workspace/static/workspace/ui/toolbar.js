/** A group of buttons as one Tab stop, with the arrow keys moving inside it. */

/** @param {HTMLElement} group In a tab list, moving to a tab also opens it. */
export function steerByArrows(group) {
  group.addEventListener("keydown", (event) => {
    const buttons = buttonsOf(group);
    const at = buttons.findIndex((each) => each === event.target);
    const forward = getComputedStyle(group).direction === "rtl" ? -1 : 1;
    /** @type {Record<string, number>} */
    const places = { ArrowRight: at + forward, ArrowLeft: at - forward, Home: 0, End: -1 };
    const place = places[event.key];
    if (place === undefined || event.altKey) return;
    event.preventDefault();
    const next = buttons.at(place % buttons.length);
    next?.focus();
    if (group.matches("[role=tablist]")) next?.click();
  });
  group.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLButtonElement) setTabStop(group, target);
  });
}

/**
 * @param {HTMLElement} group
 * @param {HTMLElement} [stop] The first button by default.
 */
export function setTabStop(group, stop = buttonsOf(group)[0]) {
  for (const each of buttonsOf(group)) each.tabIndex = each === stop ? 0 : -1;
}

/**
 * @param {HTMLElement} list
 * @param {HTMLElement} tab
 */
export function selectTab(list, tab) {
  for (const each of buttonsOf(list)) each.setAttribute("aria-selected", String(each === tab));
  setTabStop(list, tab);
}

/** @param {HTMLElement} group */
function buttonsOf(group) {
  return [...group.querySelectorAll("button")];
}
