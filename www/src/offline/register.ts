/** The rest of the site waits this long, so that it does not slow the first demo's download. */
const HEAD_START_MS = 3000;

/** Has the site kept for use offline. Where the browser does not allow that, the site goes on online. */
export async function keepOffline(tell: (news: "kept" | "updated") => void = () => {}): Promise<void> {
  if (!import.meta.env.PROD) return;
  try {
    const { serviceWorker } = navigator;
    const script = new URL("service-worker.js", location.href).href;
    let isKept = serviceWorker.controller?.scriptURL === script;
    serviceWorker.addEventListener("controllerchange", () => {
      if (serviceWorker.controller?.scriptURL !== script) return;
      tell(isKept ? "updated" : "kept");
      isKept = true;
    });
    if (isKept) tell("kept");
    else await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
    await (await serviceWorker.register(script)).update();
  } catch {}
}
