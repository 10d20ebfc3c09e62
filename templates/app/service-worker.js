// It keeps one page, for when the site cannot be reached. It never keeps a table, so none is ever stale.
const CACHE = "offline-{{ BUILD }}-{{ language() }}";
const OFFLINE = "{{ url('offline') }}?language={{ language() }}";
const ITS_FILES = {{ [static("css/offline.css"), static("js/offline.js"), static("img/icon.svg")] | tojson }};

async function keepOfflinePage() {
  const cache = await caches.open(CACHE);
  // Without cookies, or the answer could set an old one again.
  await cache.addAll([OFFLINE, ...ITS_FILES].map((path) => new Request(path, { credentials: "omit" })));
  await skipWaiting();
}

async function dropEarlierPages() {
  const earlier = (await caches.keys()).filter((name) => name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

async function goToTable({ data: link }) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find(({ url }) => url === link.page) ?? pages.find(({ url }) => url.includes("/t/"));
  return page ? page.focus() : clients.openWindow(link.table);
}

addEventListener("install", (event) => event.waitUntil(keepOfflinePage()));
addEventListener("activate", (event) => event.waitUntil(dropEarlierPages()));

addEventListener("fetch", (event) => {
  const { mode, method, url } = event.request;
  const path = mode === "navigate" ? OFFLINE : new URL(url).pathname;
  if (method !== "GET" || ![OFFLINE, ...ITS_FILES].includes(path)) return;
  const kept = async () => (await caches.match(path, { ignoreVary: true })) ?? Response.error();
  event.respondWith(fetch(event.request).catch(kept));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goToTable(event.notification));
});
