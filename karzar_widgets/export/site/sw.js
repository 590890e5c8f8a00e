// The service worker. The export puts SITE in front: {build, files: {url: integrity}}.

// Two sites may share an origin.
const PREFIX = `karzar ${registration.scope} `;
const CACHE = PREFIX + SITE.build;
const PAGE = "index.html";

async function keep(cache, url, integrity) {
  if (await cache.match(url)) return;
  // A file under files/ is named by its content, so an older export's copy, or the browser's, is as good.
  const isNamed = url.startsWith("files/");
  const response = (isNamed && (await caches.match(url))) || (await fetch(url, { integrity, cache: isNamed ? "force-cache" : "reload" }).catch(() => fetch(url, { integrity, cache: "reload" })));
  const body = await response.blob();
  if (!response.ok || (url === PAGE && !(await body.text()).includes(SITE.build))) throw new Error(`${url} is not of this export`);
  // Made anew, since a page that a host redirected to cannot answer a navigation.
  await cache.put(url, new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } }));
}

// It takes over only when it has every file, so the learner never has half of two exports.
addEventListener("install", (event) => event.waitUntil((async () => {
  const cache = await caches.open(CACHE);
  for (const [url, integrity] of Object.entries(SITE.files)) await keep(cache, url, integrity);
  await skipWaiting();
})()));

addEventListener("activate", (event) => event.waitUntil((async () => {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await clients.claim();
})()));

addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const url = address.slice(registration.scope.length) || PAGE;
  if (!address.startsWith(registration.scope) || !Object.hasOwn(SITE.files, url)) return;
  event.respondWith(caches.match(url, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
});
