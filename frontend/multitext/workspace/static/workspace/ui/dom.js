/** Finding and making elements. A missing one is a fault in the code, and throws. */

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function find(parent, selector) {
  const found = parent.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`No element matches ${selector}`);
  return found;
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

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} id Of a `json_script` element. */
export function embeddedJson(id) {
  return JSON.parse(byId(id).textContent ?? "");
}

/**
 * A screen reader announces a live region each time that it is written, changed or not.
 * @param {HTMLElement} holder
 * @param {string} text
 */
export function setText(holder, text) {
  if (holder.textContent !== text) holder.textContent = text;
}
