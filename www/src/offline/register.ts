// Registers the service worker, which makes the site work offline.

/** On a first visit, caching the whole site waits this long, so that it does not slow the first demo's download. */
const HEAD_START_MS = 3000;

/** If the browser does not allow a service worker, nothing is reported, and the site simply needs the network. */
export async function enableOffline(onChange: (state: "cached" | "updated") => void = () => {}): Promise<void> {
  if (!import.meta.env.PROD) return;
  try {
    const { serviceWorker } = navigator;
    const script = new URL("service-worker.js", location.href).href;
    let isCached = serviceWorker.controller?.scriptURL === script;
    serviceWorker.addEventListener("controllerchange", () => {
      if (serviceWorker.controller?.scriptURL !== script) return;
      onChange(isCached ? "updated" : "cached");
      isCached = true;
    });
    // A browser may have emptied the cache and left the worker, which then fills it again.
    if (isCached && (await caches.match(new URL("index.html", script)))) onChange("cached");
    if (!isCached) await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
    await (await serviceWorker.register(script)).update();
  } catch {}
}
