/** The rest of the site waits this long, so that it does not slow the first demo's download. */
const HEAD_START_MS = 3000;

/** Has the site kept for use offline. Where the browser does not allow that, the site goes on online. */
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
    if (isCached) onChange("cached");
    else await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
    await (await serviceWorker.register(script)).update();
  } catch {}
}
