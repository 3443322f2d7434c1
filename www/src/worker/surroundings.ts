// What a worker of the site gets from outside. An embed has embed/engine-surroundings.ts in its place.
import { expose } from "comlink";
import { init } from "hidden-bits";
import { fileUrl } from "../run/files.ts";
import type { WorkerLike } from "../run/worker-link.ts";

export const loadCore = () => init();

export const fetchFile = (name: string) => fetch(fileUrl(name));

export function serve(api: object): void {
  // A panic inside an asynchronous call leaves that call waiting for ever, so the page must be told.
  addEventListener("unhandledrejection", (event) => reportError(event.reason));
  expose(api);
}

/** Further workers with this one's API. */
export const helpers = {
  most: navigator.hardwareConcurrency,
  start: (): WorkerLike => new Worker(location.href, { type: "module" }),
};
