/** Wires the workspace together: the views show the desk, the desk and the syncer share a store. */

/** @import { Config } from "./types.js" */

import { Guard } from "./access/guard.js";
import { Desk } from "./desk.js";
import { startHelp } from "./help/main.js";
import { keepOffline, loadFontsAhead } from "./offline.js";
import { wantsWork } from "./queue.js";
import { openDatabase } from "./storage/database.js";
import { Store } from "./storage/store.js";
import { listenForHints } from "./sync/hints.js";
import { Syncer } from "./sync/syncer.js";
import { showConnection } from "./ui/connection.js";
import { showDevice } from "./ui/device.js";
import { byId, embeddedJson } from "./ui/dom.js";
import { showEditor } from "./ui/editor.js";
import { showErrorTypes } from "./ui/errors.js";
import { showGuidelines } from "./ui/guidelines.js";
import { showNotices } from "./ui/notices.js";
import { showPairs } from "./ui/pairs.js";
import { showPin } from "./ui/pin.js";
import { showRecent } from "./ui/recent.js";
import { showSegment } from "./ui/segment.js";
import { rememberedTab, showTabs } from "./ui/tabs.js";

/** @param {Config} config */
async function start(config) {
  const guard = new Guard(config);
  if (!(await guard.admit())) return;
  const install = keepOffline(config, () => (byId("stored").hidden = false));

  const store = new Store(await openDatabase(config.database));
  const desk = new Desk(store, await store.read(), rememberedTab());
  const syncer = new Syncer(config, store, (connection) => {
    if (connection === "online" && !["online", "connecting"].includes(desk.connection)) install?.();
    desk.setConnection(connection);
  });

  showTabs(desk);
  showConnection(desk);
  showSegment(desk);
  showEditor(desk, config.maxLength, () => syncer.now());
  showErrorTypes(desk);
  showGuidelines(desk, store, () => syncer.now());
  showPairs(desk, store, config.maxLength, () => syncer.now());
  showNotices(desk, store);
  showRecent(desk, store);
  showPin(guard, config.account);
  showDevice(config, store, () => syncer.now());
  loadFontsAhead(desk);
  byId("tab-recent").addEventListener("click", () => syncer.withRecent());
  startHelp({ desk, store, config, sync: () => syncer.now() });

  // A hidden page takes no new work: it catches up when it is shown.
  listenForHints(config.socketPath, (hint) => {
    if (document.hidden) return;
    if (hint === "opened" && desk.connection !== "connecting") syncer.now();
    else if (hint === "team" || hint === "closed" || wantsWork(desk.snapshot)) syncer.soon();
  });
  desk.setSeen(!document.hidden);
  document.addEventListener("visibilitychange", () => {
    desk.setSeen(!document.hidden);
    if (!document.hidden) syncer.now();
  });
  addEventListener("online", () => syncer.now());
  addEventListener("offline", () => desk.setConnection("offline"));
  await syncer.now();
}

// The network's faults are answers, not errors. What is left to fail is the device's storage.
addEventListener("unhandledrejection", () => {
  byId("storage-fault").hidden = false;
});
start(embeddedJson("config"));
