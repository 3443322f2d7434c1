// In an embed, this replaces platform.ts. The code may be running in a worker or on the page's own thread, so it
// reaches the outside only through its ports.
import { expose, wrap } from "comlink";
import { init } from "hidden-bits";
import type { FileServer, Ports } from "../protocol/embed-ports.ts";
import type * as Site from "./platform.ts";

/** The build wraps the worker's script in a function, and this is that function's argument. */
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

/** An embed starts no further workers. Its refits are served by this same worker, through a message channel. */
export const workerPool: typeof Site.workerPool = {
  most: 1,
  start() {
    const { port1, port2 } = new MessageChannel();
    expose(served, port1);
    return Object.assign(port2, { terminate: () => port2.close() });
  },
};
