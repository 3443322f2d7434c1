/** The rest of the site waits this long, so that it does not slow the first demo's download. */
const HEAD_START_MS = 3000;

/** Has the site kept for use offline. Where the browser does not allow that, the site goes on online. */
export async function keepOffline(tell: (news: "kept" | "updated") => void = () => {}): Promise<void> {
  if (!import.meta.env.PROD) return;
  try {
    const { serviceWorker } = navigator;
    let isKept = serviceWorker.controller !== null;
    serviceWorker.addEventListener("controllerchange", () => {
      tell(isKept ? "updated" : "kept");
      isKept = true;
    });
    if (isKept) tell("kept");
    else await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
    await (await serviceWorker.register("service-worker.js")).update();
  } catch {}
}
