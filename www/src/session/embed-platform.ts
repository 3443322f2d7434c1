// What an embed's engine gets from outside. It may be in a worker or on the page, so it uses only its ports.
import { expose, wrap } from "comlink";
import { init } from "hidden-bits";
import type { FileServer, Ports } from "../protocol/embed-ports.ts";
import type * as Site from "./platform.ts";

/** The argument of the function that this script is wrapped in. */
declare const ports: Ports;

const page = wrap<FileServer>(ports.files);
let served = {};
let core: Promise<void> | undefined;

export const loadCore: typeof Site.loadCore = () => {
  core ??= page.core().then(init);
  core.catch(() => {
    core = undefined;
  });
  return core;
};

export const fetchFile: typeof Site.fetchFile = async (name) => new Uint8Array(await page.file(name));

export const serve: typeof Site.serve = (api) => {
  served = api;
  expose(api, ports.calls);
};

/** The engine is its own one helper. */
export const workerPool: typeof Site.workerPool = {
  most: 1,
  start() {
    const { port1, port2 } = new MessageChannel();
    expose(served, port1);
    return Object.assign(port2, { terminate: () => port2.close() });
  },
};
