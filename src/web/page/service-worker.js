// Serves Petri from the cache that offline.js fills, and adds the headers without which a browser allows no
// threads. A plain static host cannot be told to send those.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Cross-Origin-Resource-Policy': 'cross-origin',
  // This isolates Petri even in a frame of a page that is not isolated itself.
  'Document-Isolation-Policy': 'isolate-and-require-corp',
};
const PATIENCE_MILLISECONDS = 4000;

// The page names the newest build, so it comes from the network if possible. No other file ever changes.
async function find(/** @type {Request} */ request) {
  const address = new URL(request.url);
  const isPage = ['./', './index.html'].some((name) => new URL(name, location.href).pathname === address.pathname);
  if (!isPage) return (await caches.match(request, {ignoreVary: true})) ?? fetch(request);
  // Any request for the page but a navigation is from offline.js, which wants to replace the kept page.
  const kept = request.mode === 'navigate' && (await caches.match('./', {ignoreVary: true}));
  if (!kept) return fetch(request);
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, kept));
  const fresh = fetch(request.url, {cache: 'no-cache'}).then((reply) => (reply.ok ? reply : kept), () => kept);
  return Promise.race([fresh, slow]);
}

function isolated(/** @type {Response} */ reply) {
  if (reply.status === 0) return reply;  // A redirect cannot be changed.
  const headers = new Headers(reply.headers);
  for (const [name, value] of Object.entries(ISOLATION)) headers.set(name, value);
  return new Response(reply.body, {status: reply.status, statusText: reply.statusText, headers});
}

worker.addEventListener('install', () => worker.skipWaiting());
worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener('fetch', (event) => {
  const {request} = event;
  if (request.method === 'GET' && request.url.startsWith(worker.registration.scope))
    event.respondWith(find(request).then(isolated));
});
