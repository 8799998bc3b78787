/** Finding the template's elements. A missing one is a fault in the code, and throws. */

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function find(parent, selector) {
  const element = parent.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`No element matches ${selector}`);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return find(document, `#${id}`);
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} id Of a `<template>` with one root element. */
export function copyOf(id) {
  const template = /** @type {HTMLTemplateElement} */ (byId(id));
  return find(document.importNode(template.content, true), "*");
}

/** @param {string} id Of a `json_script` element. */
export function embeddedJson(id) {
  return JSON.parse(byId(id).textContent ?? "");
}

/**
 * A screen reader announces a live region each time that it is written, changed or not.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
