// What a worker of the site gets from outside. An embed has embed/engine-surroundings.ts in its place.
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
  // A panic inside an asynchronous call leaves that call waiting for ever, so the page must be told.
  addEventListener("unhandledrejection", (event) => reportError(event.reason));
  expose(api);
}

/** Further workers with this one's API. */
export const workerPool = {
  most: navigator.hardwareConcurrency,
  start: (): WorkerLike => new Worker(location.href, { type: "module" }),
};
