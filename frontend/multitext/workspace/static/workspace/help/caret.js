/** Changing the editor's text for the member, as if they had typed it. */

import { editor } from "../ui/editor.js";
import { fold, lastWordOf } from "./words.js";

const UNSPACED =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}\p{sc=Tibt}]/u;
// An opening bracket or quote, a hyphen and an elision's apostrophe all cling to the next word.
const CLINGS = /(?:^|[\s\p{Ps}\p{Pi}\p{Lm}'’-])$/u;
const IN_WORD = /^[\p{L}\p{M}\p{N}]/u;

let composing = false;
editor.addEventListener("compositionstart", () => (composing = true));
editor.addEventListener("compositionend", () => (composing = false));
editor.addEventListener("blur", () => (composing = false));

/** The start of a word that the member is typing, if the caret is at its end. */
export function typedWord() {
  const { value, selectionStart, selectionEnd } = editor;
  const inWord = IN_WORD.test(value.slice(selectionEnd));
  return selectionStart === selectionEnd && !inWord ? lastWordOf(value.slice(0, selectionEnd)) : "";
}

/**
 * Replace a stretch of the text, as one step that the browser can undo.
 * @param {string} text
 * @param {number} start
 * @param {number} end
 */
export function write(text, start = editor.selectionStart, end = editor.selectionEnd) {
  if (composing || (!text && start === end)) return;
  editor.focus({ preventScroll: true });
  editor.setSelectionRange(start, end);
  // Deprecated, yet the only edit that enters the undo history.
  if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
  editor.setRangeText(text, start, end, "end");
  editor.dispatchEvent(new InputEvent("input", { bubbles: true }));
}

/**
 * Write a word at the caret, over its start if that is typed, with the spaces that it needs.
 * @param {string} word
 */
export function writeWord(word) {
  const typed = typedWord();
  const start = editor.selectionStart - (fold(word).startsWith(fold(typed)) ? typed.length : 0);
  const [before, after] = [editor.value.slice(0, start), editor.value.slice(editor.selectionEnd)];
  const space = UNSPACED.test(word) ? "" : " ";
  const leads = !CLINGS.test(before.slice(-2));
  const trails = !CLINGS.test(word) && (!after || IN_WORD.test(after));
  write(`${leads ? space : ""}${word}${trails ? space : ""}`, start);
}

/** @param {string} text */
export function writeAll(text) {
  write(text, 0, editor.value.length);
}

/**
 * Keep the focus, and so a phone's keyboard, in the editor when a button inside is tapped.
 * During composition the focus does move: that makes the input method commit its text first.
 * @param {HTMLElement} element
 */
export function keepCaret(element) {
  element.addEventListener("mousedown", (event) => {
    const onButton = event.target instanceof Element && event.target.closest("button");
    if (onButton && !composing) event.preventDefault();
  });
}
