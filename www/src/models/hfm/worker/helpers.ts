// The further workers that share a large fit, one for each other core. Each is started when it is first asked.
import { transfer } from "comlink";
import type { Helper } from "hidden-bits";
import { WorkerConnection } from "../../../protocol/worker-connection.ts";
import { workerPool } from "../../../session/platform.ts";
import { MAX_HELPERS } from "./max-helpers.ts";

/** The calls that a fit makes to one of the further workers. */
export interface HelperApi {
  beginHelping(): Promise<void>;
  help(job: Uint8Array): Uint8Array;
}

/** It gives no reply while its worker is starting, or once that has failed. The fit then does the job itself. */
function helper(): Helper {
  let worker: WorkerConnection<HelperApi> | undefined;
  let isReady = false;
  const start = async () => {
    worker = new WorkerConnection(workerPool.start(), () => {
      isReady = false;
      worker?.end();
    });
    await worker.call((remote) => remote.beginHelping());
    isReady = true;
  };
  return async (job) => {
    if (!worker) start().catch(() => {});
    return isReady ? worker?.call((remote) => remote.help(transfer(job, [job.buffer]))) : undefined;
  };
}

export const helpers = Array.from({ length: Math.min(workerPool.most - 1, MAX_HELPERS) }, helper);
