// Caches a whole release in the browser, so that the site needs no network after a first visit.

declare const RELEASE: string;
/**
 * The release's files, relative to the site's root. Those under assets/ have a hash of their content in their names.
 */
declare const FILES: string[];

/**
 * The part of a service worker's global scope that is used here. TypeScript's full types for it clash with the DOM's.
 */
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
/** Python is as large as the rest of the site, so it is kept only once it has been used or asked for. */
const pythonCache = `${scope}python`;
const isPython = (file: string) => /^assets\/(pyodide|python_stdlib)/.test(file);
const isAsset = (file: string) => file.startsWith("assets/");

async function fetchUncached(url: string): Promise<Response> {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${url} gave ${response.status}.`);
  // The body is copied into a new response, because some hosts redirect index.html, and a browser will not open a page
  // from a cached response that was redirected.
  return new Response(await response.blob(), {
    headers: { "content-type": response.headers.get("content-type") ?? "" },
  });
}

/** A reader who has Python keeps it from one release to the next. */
async function renewPython(): Promise<void> {
  if (!(await caches.has(pythonCache))) return;
  const cache = await caches.open(pythonCache);
  if ((await cache.keys()).length === 0) return;
  const renew = async (url: string) => (await cache.match(url)) || cache.put(url, await fetchUncached(url));
  await Promise.all(FILES.filter(isPython).map((file) => renew(scope + file)));
}

/** If any file fails to download, the installation fails, and the previous release stays in use. */
async function install(): Promise<void> {
  const read = async (file: string) =>
    (isAsset(file) && (await caches.match(scope + file))) || fetchUncached(scope + file);
  const files = FILES.filter((file) => !isPython(file));
  const responses = await Promise.all(files.map(read));
  await renewPython();
  await caches.delete(cacheName);
  const cache = await caches.open(cacheName);
  await Promise.all(responses.map((response, index) => cache.put(scope + files[index], response)));
  await self.skipWaiting();
}

/** Deletes old releases, except the previous one, since a tab that is still open may yet load some of its files. */
async function activate(): Promise<void> {
  const releases = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== cacheName);
  await Promise.all(releases.slice(0, -1).map((name) => caches.delete(name)));
  if (await caches.has(pythonCache)) {
    const python = await caches.open(pythonCache);
    for (const { url } of await python.keys()) if (!FILES.includes(url.slice(scope.length))) await python.delete(url);
  }
  await self.clients.claim();
}

/** The pages hear of it on a channel with the cache's name, so that their footers can say what is kept. */
async function keepPython(url: string, response: Response): Promise<void> {
  await (await caches.open(pythonCache)).put(url, response);
  const channel = new BroadcastChannel(pythonCache);
  channel.postMessage(url);
  channel.close();
}

async function respond(request: Request, waitUntil: (work: Promise<unknown>) => void): Promise<Response> {
  const file = request.url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  const kept = await caches.match(scope + file, isAsset(file) ? {} : { cacheName });
  const response = kept ?? (await fetch(request));
  // The cache has been emptied. If the site has a new release by now, this fails, and that one is installed instead.
  if (!kept && file === "index.html") waitUntil(install().catch(() => {}));
  if (!kept && response.ok && isPython(file)) {
    const copy = response.clone();
    waitUntil(keepPython(scope + file, copy));
  }
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope))
    event.respondWith(respond(event.request, (work) => event.waitUntil(work)));
});

export {};
