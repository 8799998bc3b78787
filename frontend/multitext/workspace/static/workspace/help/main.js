/** Wires help to the desk. It is drawn after a paint, so no segment or key waits for it. */

/** @import { Desk } from "../desk.js" */
/** @import { Store } from "../storage/store.js" */
/** @import { Action, Config, Lease } from "../types.js" */
/** @import { Comment, Scene } from "./types.js" */

import { painted } from "../paint.js";
import { editor } from "../ui/editor.js";
import { Changes } from "./changes.js";
import { Comments } from "./comments.js";
import { Context } from "./context.js";
import { Findings } from "./findings.js";
import { Hints } from "./hints.js";
import { Machine } from "./machine.js";
import { Matches } from "./matches.js";
import { resetPanels, startPanels } from "./panels.js";
import { Proposals } from "./proposals.js";
import { Search } from "./search.js";
import { NO_HELP, Shelf } from "./shelf.js";
import { Strip } from "./strip.js";
import { Supplier } from "./supplier.js";
import { underlineTerms } from "./underlines.js";

const BREATH_MS = 200;
const PAUSE_MS = 2_000;
const RESTOCK_MS = 30_000;

/** @param {{ desk: Desk, store: Store, config: Config, sync: () => unknown }} workspace */
export async function startHelp({ desk, store, config, sync }) {
  const shelf = new Shelf(store);
  await shelf.load();
  const supplier = new Supplier(desk, shelf, config);

  /**
   * @param {Lease} lease
   * @param {Omit<Action, "id" | "assignment">} action
   */
  async function post(lease, action) {
    await store.enqueue({ ...action, assignment: lease.id }, lease);
    supplier.expire(lease); // a comment, or a coordinator's term, changes the help
    sync();
  }

  /**
   * @param {Lease} lease
   * @param {Comment} comment
   */
  async function comment(lease, { text, flag }) {
    await post(lease, { type: "comment", text, ...(flag && { flag }) });
    const help = shelf.get("segment", lease.id) ?? NO_HELP;
    const comments = [...help.comments, { text, flag }];
    await shelf.put("segment", { [lease.id]: { ...help, comments } });
  }

  startPanels();
  const [strip, findings, changes] = [new Strip(), new Findings(), new Changes()];
  const search = new Search(config);
  const machine = new Machine(desk, shelf);
  const matches = new Matches();
  const views = [
    machine,
    matches,
    strip,
    findings,
    changes,
    search,
    new Hints((words) => search.lookUp(words)),
    new Context(desk),
    new Comments(store, comment),
    new Proposals(desk, store, (lease, term) => post(lease, { type: "propose", term })),
    { show: underlineTerms },
  ];

  const followCaret = afterPaint(() => strip.update());
  const afterBreath = debounced(BREATH_MS, () => {
    findings.update({ paused: false });
    changes.update();
  });
  const afterPause = debounced(PAUSE_MS, () => findings.update({ paused: true }));
  let text = "";
  function followText() {
    if (text === editor.value) return;
    text = editor.value;
    machine.update();
    matches.update();
    for (const follow of [followCaret, afterBreath, afterPause]) follow();
  }
  editor.addEventListener("input", followText);
  document.addEventListener("selectionchange", followCaret);

  /** @type {Scene | undefined} */
  let shown;
  const render = afterPaint(() => {
    supplier.restock();
    const scene = sceneOf(desk, shelf);
    if (shown && scene?.lease.id !== shown.lease.id) resetPanels();
    if (scene && !(shown && isSame(scene, shown))) for (const view of views) view.show(scene);
    shown = scene;
    followText(); // another tab may have typed
  });
  shelf.subscribe(render);
  desk.watch(render);
  setInterval(() => document.hidden || supplier.restock(), RESTOCK_MS);
}

/**
 * @param {Desk} desk
 * @param {Shelf} shelf
 * @returns {Scene | undefined}
 */
function sceneOf({ current, snapshot: { projects, languages } }, shelf) {
  if (!current) return undefined;
  const { lease } = current;
  const targetCode = projects[lease.project]?.target ?? "";
  return {
    lease,
    languages,
    targetCode,
    target: languages[targetCode],
    help: shelf.get("segment", lease.id) ?? NO_HELP,
    guidelines: shelf.get("guidelines", lease.project) ?? "",
    conventions: shelf.get("conventions", targetCode),
    completions: shelf.get("completions", targetCode),
  };
}

/**
 * Help is redrawn only on a change, so that a sync takes neither focus nor selection.
 * @param {Scene} one
 * @param {Scene} other
 */
function isSame(one, other) {
  /** @type {(keyof Scene)[]} */
  const parts = ["lease", "help", "guidelines", "conventions", "completions"];
  return parts.every((part) => one[part] === other[part]);
}

/** @param {() => void} work Runs once for any number of calls in a frame. */
function afterPaint(work) {
  let waiting = false;
  return async () => {
    if (waiting) return;
    waiting = true;
    await painted();
    waiting = false;
    setTimeout(work); // outside the promise, whose failure would be taken for one of storage
  };
}

/**
 * @param {number} delay
 * @param {() => void} work
 */
function debounced(delay, work) {
  /** @type {number | undefined} */
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, delay);
  };
}
