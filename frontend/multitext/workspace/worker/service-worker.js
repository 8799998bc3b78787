/**
 * Opens the workspace without a network.
 *
 * Each release has a cache for its files. Pages are stored apart, one per member, and only once
 * their release is whole. A page can be renewed only while its member is signed in, so an old
 * release stays for as long as a stored page names it.
 */

/** @import { Fetching, Scope } from "./scope.js" */

const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));

const WORKSPACE = /^\/orgs\/[^/]+\/workspace\/$/;
const RELEASE_FILE = /^\/app\/[^/]+/;

let formWasSent = false;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.mode === "navigate") navigate(event, pathname);
  else if (pathname.endsWith(".woff2")) event.respondWith(font(request.url));
  else if (RELEASE_FILE.test(pathname)) event.respondWith(storedOrFetched(request));
});

worker.addEventListener("message", (event) => {
  const { data, ports } = event;
  if (data.font) event.waitUntil(font(data.font));
  if (data.page) event.waitUntil(keep(data.page).then((kept) => ports[0]?.postMessage(kept)));
});

/**
 * @param {Fetching} event
 * @param {string} path
 */
function navigate(event, path) {
  const { request } = event;
  // A form can change the member's language or name, and the page after it shows that it has.
  if (formWasSent) event.waitUntil(renewPages());
  formWasSent = request.method !== "GET";
  if (formWasSent) return;
  if (path === RELEASE.door || WORKSPACE.test(path)) event.respondWith(page(request));
  else if (path === "/") event.respondWith(fetch(request).catch(() => redirectToDoor()));
}

function redirectToDoor() {
  return Response.redirect(RELEASE.door);
}

/** @param {Response} response */
function versionOf(response) {
  return response.ok ? response.headers.get("X-Multitext-Version") : null;
}

// Files

/** All of the release or none of it: after a failure, the earlier worker stays in charge. */
async function install() {
  const cache = await caches.open(`release/${RELEASE.version}`);
  await Promise.all(RELEASE.files.map(async (url) => cache.put(url, await fetchFile(url))));
  if (!(await renew(RELEASE.door))) throw new Error("The start page could not be stored.");
  await worker.skipWaiting();
}

/** @param {string} url */
async function fetchFile(url) {
  // The browser has most files already, unless what it has is a portal's page.
  for (const cache of /** @type {const} */ (["default", "reload"])) {
    const response = await fetch(url, { cache });
    if (versionOf(response) === RELEASE.version) return response;
  }
  throw new Error(`${url} did not come from this release.`);
}

/** @param {Request} request */
async function storedOrFetched(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

/**
 * Fonts are large and do not change, so all releases share them.
 * @param {string} url
 */
async function font(url) {
  const fonts = await caches.open("fonts");
  const name = new URL(url).pathname.replace(RELEASE_FILE, "");
  const stored = await fonts.match(name, { ignoreVary: true });
  if (stored) return stored;
  const response = await fetch(`/app/${RELEASE.version}${name}`);
  if (versionOf(response)) await fonts.put(name, response.clone()).catch(() => {});
  return response;
}

/** Drop the releases that no stored page names, and take charge of the open pages. */
async function activate() {
  const pages = await (await caches.open("pages")).matchAll();
  const used = [RELEASE.version, ...pages.map(versionOf)].map((version) => `release/${version}`);
  for (const name of await caches.keys()) {
    if (name.startsWith("release/") && !used.includes(name)) await caches.delete(name);
  }
  await worker.clients.claim();
}

// Pages

/**
 * The page of the account in the query or, without one, of whoever was signed in last. A page holds
 * no work, and checks for itself that it is the right member's.
 * @param {Request} request
 */
async function page(request) {
  const ignoreSearch = !new URL(request.url).searchParams.has("account");
  const url = request.url.replace(/#.*/, "");
  const pages = await caches.open("pages");
  const stored = await pages.matchAll(url, { ignoreSearch, ignoreVary: true });
  return stored.at(-1) ?? fetch(request);
}

/**
 * Store the page that the server has at this path now.
 * @param {string} path
 * @returns {Promise<boolean>} Whether that worked.
 */
async function renew(path) {
  try {
    const response = await fetch(path, { headers: { "X-Multitext-Copy": "1" }, redirect: "error" });
    if (versionOf(response) !== RELEASE.version) return false;
    const account = response.headers.get("X-Multitext-Account");
    await (await caches.open("pages")).put(account ? `${path}?account=${account}` : path, response);
    return true;
  } catch {
    return false;
  }
}

async function renewPages() {
  const stored = await (await caches.open("pages")).keys();
  await Promise.all([...new Set(stored.map(({ url }) => new URL(url).pathname))].map(renew));
}

/**
 * @param {string} url Of a member's page.
 * @returns {Promise<string | null>} The language in which it is stored, if it is.
 */
async function keep(url) {
  await Promise.all([new URL(url).pathname, RELEASE.door].map(renew));
  const stored = await (await caches.open("pages")).match(url, { ignoreVary: true });
  return stored?.headers.get("Content-Language") ?? null;
}
