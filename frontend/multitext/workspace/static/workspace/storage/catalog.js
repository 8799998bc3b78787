/** @import { Catalog } from "../types.js" */
/** @import { Stores } from "./database.js" */

import { resultOf } from "./database.js";

const KEY = "catalog";

/**
 * @param {Stores} stores
 * @returns {Promise<Catalog>}
 */
export async function readCatalog({ catalog }) {
  const known = await resultOf(catalog.get(KEY));
  return { projects: {}, languages: {}, idle: {}, briefs: {}, ...known };
}

/**
 * @param {Stores} stores
 * @param {Partial<Catalog>} news
 */
export async function extendCatalog(stores, news) {
  const known = await readCatalog(stores);
  const projects = { ...known.projects, ...news.projects };
  const languages = { ...known.languages, ...news.languages };
  const { idle = known.idle, briefs = known.briefs, namedIn = known.namedIn } = news;
  stores.catalog.put({ projects, languages, idle, briefs, namedIn }, KEY);
}
