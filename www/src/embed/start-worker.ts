// In an embed, this replaces run/start-worker.ts. A worker's script must have the page's origin, so it is started from
// a Blob. If the host forbids workers altogether, the same script runs on the page's own thread.
import { expose } from "comlink";
import type { FileServer, Ports } from "../protocol/embed-ports.ts";
import type * as Site from "../run/start-worker.ts";
import { readFile } from "./files.ts";

type Core = keyof typeof Site.startWorker;

/** Each worker's script as a function, which the build passes in. */
declare const workerScripts: Record<Core, (ports: Ports) => void>;

function workerFrom(script: string): Worker {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript;charset=utf-8" }));
  const worker = new Worker(url);
  for (const type of ["message", "error"]) worker.addEventListener(type, () => URL.revokeObjectURL(url));
  return worker;
}

let allowed: Promise<boolean> | undefined;

/**
 * Tries a trivial worker. A host's security policy may refuse it either by an exception or, later, by an error event.
 */
function areWorkersAllowed(): Promise<boolean> {
  allowed ??= new Promise((resolve, reject) => {
    Object.assign(workerFrom("postMessage(0); close()"), { onmessage: resolve, onerror: reject });
  }).then(
    () => true,
    () => false,
  );
  return allowed;
}

function start(core: Core) {
  const calls = new MessageChannel();
  const files = new MessageChannel();
  const ports: Ports = { calls: calls.port2, files: files.port2 };
  expose({ core: () => readFile(`${core}.wasm`), file: readFile } satisfies FileServer, files.port1);
  const started = areWorkersAllowed().then((allowed) => {
    if (!allowed) return void workerScripts[core](ports);
    const worker = workerFrom(`onunhandledrejection = (event) => reportError(event.reason);
      onmessage = ({ data }) => { postMessage(0); (${workerScripts[core]})(data); };`);
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      calls.port1.dispatchEvent(new ErrorEvent("error", { message: event.message }));
    });
    worker.postMessage(ports, Object.values(ports));
    return worker;
  });
  const terminate = () => {
    for (const { port1 } of [calls, files]) port1.close();
    started.then((worker) => worker?.terminate());
  };
  return Object.assign(calls.port1, { terminate });
}

export const startWorker: typeof Site.startWorker = { light: () => start("light"), full: () => start("full") };
