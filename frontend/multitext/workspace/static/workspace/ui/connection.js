/** @import { Desk } from "../desk.js" */

import { byId, setText } from "./dom.js";
import { say } from "./wording.js";

/**
 * The light, the unsent count, and what to do when only the member can mend the connection.
 * @param {Desk} desk
 */
export function showConnection(desk) {
  desk.watch(() => {
    const { connection } = desk;
    const count = desk.snapshot.outbox.length;
    byId("light").dataset.connection = connection;
    setText(byId("connection"), say(`connection.${connection}`));
    setText(byId("unsent"), say("unsent", { count }));
    byId("unsent").hidden = !count;
    byId("signed-out").hidden = connection !== "signed_out";
    byId("no-access").hidden = connection !== "no_access";
  });
}
