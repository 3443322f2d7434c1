// How a worker on the site loads its core and files, answers the page and starts further workers. In an embed, the
// build replaces this module with embed-platform.ts.
import { expose } from "comlink";
import { init } from "hidden-bits";
import { fileUrl } from "../protocol/files.ts";
import type { WorkerLike } from "../protocol/worker-connection.ts";

const DOWNLOAD_FAILED = "The data set could not be downloaded. Check your connection, then restart.";

export const loadCore = () => init();

export async function fetchFile(name: string): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const response = await fetch(fileUrl(name));
    if (!response.ok) throw new Error(response.statusText);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(DOWNLOAD_FAILED, { cause });
  }
}

export function serve(api: object): void {
  // A panic inside an asynchronous call would leave that call waiting for ever. Reporting it lets the page see a crash.
  addEventListener("unhandledrejection", (event) => reportError(event.reason));
  expose(api);
}

/** Starts further workers from this worker's own script, so that a study can use every core. */
export const workerPool = {
  most: navigator.hardwareConcurrency,
  start: (): WorkerLike => new Worker(location.href, { type: "module" }),
};
