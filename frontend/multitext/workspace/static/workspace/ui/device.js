/** @import { Store } from "../storage/store.js" */
/** @import { Config } from "../types.js" */

import { pack, unpack } from "../storage/parcel.js";
import { byId, inputById } from "./dom.js";
import { say } from "./wording.js";

/**
 * How safe the work is on this device, and the way to move it to another.
 * @param {Config} config
 * @param {Store} store
 * @param {() => void} onUploaded
 */
export function showDevice(config, store, onUploaded) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("device"));
  const outcome = byId("file-outcome");
  const picker = inputById("file");

  byId("open-device").hidden = false;
  byId("open-device").onclick = byId("choose-pin").onclick = () => {
    outcome.textContent = "";
    dialog.showModal();
  };

  byId("save-file").onclick = async () => {
    const href = URL.createObjectURL(pack(config, await store.read()));
    const download = `multitext-${config.name}-${new Date().toISOString().slice(0, 10)}.json`;
    Object.assign(document.createElement("a"), { href, download }).click();
  };

  byId("upload-file").onclick = () => picker.click();
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    outcome.textContent = "";
    const parcel = await unpack(config, file);
    picker.value = "";
    if (typeof parcel !== "string") await store.adopt(parcel).then(onUploaded);
    outcome.textContent = say(`file.${typeof parcel === "string" ? parcel : "added"}`);
  };

  askToPersist();
  addEventListener("appinstalled", askToPersist);
}

async function askToPersist() {
  if (navigator.storage) byId("evictable").hidden = await navigator.storage.persist();
}
