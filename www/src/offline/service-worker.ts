// Keeps a whole release in the browser, so that the site needs no network after a first visit.

declare const RELEASE: string;
/** Relative to the site's root. Those under assets/ are named by their content. */
declare const FILES: string[];

/** The little of a service worker's scope that is used. Its full types cannot be mixed with the page's. */
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: "install" | "activate" | "fetch",
    listener: (event: {
      request: Request;
      waitUntil(work: Promise<unknown>): void;
      respondWith(response: Promise<Response>): void;
    }) => void,
  ): void;
};

const { scope } = self.registration;
const cacheName = `${scope} ${RELEASE}`;
const isAsset = (file: string) => file.startsWith("assets/");

async function fetchUncached(url: string): Promise<Response> {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${url} gave ${response.status}.`);
  // Some hosts redirect index.html, and a page cannot be opened from a redirected response.
  return new Response(await response.blob(), {
    headers: { "content-type": response.headers.get("content-type") ?? "" },
  });
}

/** If any file fails, the release before stays in use. */
async function install(): Promise<void> {
  const read = async (file: string) =>
    (isAsset(file) && (await caches.match(scope + file))) || fetchUncached(scope + file);
  const responses = await Promise.all(FILES.map(read));
  await caches.delete(cacheName);
  const cache = await caches.open(cacheName);
  await Promise.all(responses.map((response, index) => cache.put(scope + FILES[index], response)));
  await self.skipWaiting();
}

/** The release before is kept, since a tab that is still open may yet load some of it. */
async function activate(): Promise<void> {
  const releases = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== cacheName);
  await Promise.all(releases.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const file = request.url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  return (await caches.match(scope + file, isAsset(file) ? {} : { cacheName })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope)) event.respondWith(respond(event.request));
});

export {};
