/** @import { Desk } from "../desk.js" */
/** @import { Store } from "../storage/store.js" */
/** @import { Config } from "../types.js" */

/** @param {{ desk: Desk, store: Store, config: Config, sync: () => unknown }} _workspace */
export function startHelp(_workspace) {}
