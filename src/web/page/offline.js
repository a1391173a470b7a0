// Installs the service worker, and fills the cache from which it serves Petri without a network.

const BUILD = new URL('./', import.meta.url).href;
const SITE = new URL('../', import.meta.url).href;
const RELOADED = 'petri-reloaded-itself';

/** Whether Petri asked for this load, to become isolated or to open a link, so that it is no reload by the user. */
export const isOwnReload = (() => {
  try {
    const marked = sessionStorage.getItem(RELOADED) !== null;
    sessionStorage.removeItem(RELOADED);
    return marked;
  } catch {
    return false;  // The browser forbids storage.
  }
})();

/** Sets isOwnReload for the next load. history.state would be lost when the isolation headers change. */
export function markOwnReload() {
  try {
    sessionStorage.setItem(RELOADED, '');
  } catch {
    // The browser forbids storage, so there is no unsaved work that the reload could bring back.
  }
}

const installing = (async () => {
  await navigator.serviceWorker.register(`${SITE}service-worker.js`);
  await navigator.serviceWorker.ready;
  return true;
})().catch(() => false);

/** Returns once the page may use threads. If the host has not allowed them, it reloads through the service worker. */
export async function becomeIsolated() {
  if (crossOriginIsolated) return;
  if (!isSecureContext) throw new Error('Petri needs threads, which a browser allows only over https or on localhost.');
  if (isOwnReload || !(await installing)) {
    throw new Error(window.top === window
      ? 'Petri needs threads, and this browser allows them only with site data switched on, outside a private window.'
      : 'This browser allows no threads inside another page.');
  }
  markOwnReload();
  // Chromium keeps this document in its back/forward cache, and brings it back at the user's next reload.
  addEventListener('pageshow', (event) => event.persisted && location.reload());
  location.reload();
  await new Promise(() => {});
}

/** Caches this build. `program` is the download of petri.wasm.gz, which need not be fetched again. */
export async function keepForOffline(/** @type {string[]} */ names, /** @type {Blob} */ program) {
  if (!(await installing)) return;
  const cache = await caches.open(BUILD);
  await Promise.all(names.map(async (name) => {
    if (await cache.match(BUILD + name)) return;
    await (name === 'petri.wasm.gz' ? cache.put(BUILD + name, new Response(program)) : cache.add(BUILD + name));
  }));
  // The page comes last, and only if it names this build, so that the cached page never lacks a file.
  const page = await fetch(SITE, {cache: 'no-cache'});
  if (!(await page.clone().text()).includes(BUILD.slice(SITE.length))) return;
  await (await caches.open(SITE)).put(SITE, page);
  // A tab that is still open may need the build before this one. Another Petri in a subfolder keeps its caches.
  const isBuild = (name) => name.startsWith(SITE) && /^[0-9a-f]{12}\/$/.test(name.slice(SITE.length));
  const earlier = (await caches.keys()).filter((name) => isBuild(name) && name !== BUILD);
  await Promise.all(earlier.slice(0, -1).map((name) => caches.delete(name)));
}
