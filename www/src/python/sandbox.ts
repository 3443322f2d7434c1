// Python, in a worker inside a frame. The frame has no origin, so it has no storage and cannot touch the page, and its
// policy forbids every request. Nothing that comes out of it is trusted.
import workerScript from "virtual:python-worker";
import { pythonFiles } from "./download.ts";
import { FRAME } from "./frame.ts";
import {
  type Job,
  LIMITS,
  type PythonFiles,
  type Reply,
  type Result,
  type Snapshot,
  type Supplies,
} from "./protocol.ts";
import { pythonText as text } from "./text.ts";

const MAX_RESULT_LENGTH = 5e6;

export interface Listener {
  /** The share of the interpreter that has been downloaded. */
  progress?(share: number): void;
  printed?(text: string): void;
}

function resultOf(json: string, { calls }: Job): Result {
  if (json.length > MAX_RESULT_LENGTH) return { failure: { message: text.tooLarge } };
  const { values, failure } = JSON.parse(json);
  if (failure) {
    const [line, call] = [failure.line, failure.call].map((value) => (Number.isInteger(value) ? value : undefined));
    return { failure: { message: String(failure.message), piece: String(failure.piece), line, call } };
  }
  if (!calls.every(({ times = 1 }, index) => Array.isArray(values[index]) && values[index].length === times))
    throw new Error();
  return { values };
}

/** Every sandbox starts from one download, and from a copy of the first one's snapshot. */
let download: Promise<PythonFiles> | undefined;
let snapshot: Snapshot | undefined;

export class Sandbox {
  #started: Promise<MessagePort> | undefined;
  #frame: { element: HTMLIFrameElement; requests: MessagePort; hasSnapshot: boolean } | undefined;
  #port: MessagePort | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  async #openFrame(listener: Listener) {
    download ??= pythonFiles(listener.progress);
    const files = await download.catch((cause) => {
      download = undefined;
      throw new Error(text.notFetched, { cause });
    });
    const element = Object.assign(document.createElement("iframe"), {
      sandbox: "allow-scripts",
      srcdoc: FRAME,
      hidden: true,
    });
    await new Promise((loaded) => document.body.appendChild(element).addEventListener("load", loaded));
    const { port1, port2 } = new MessageChannel();
    element.contentWindow?.postMessage({ workerScript, files } satisfies Supplies, "*", [port2]);
    return { element, requests: port1, hasSnapshot: false };
  }

  async #start(listener: Listener): Promise<MessagePort> {
    this.#frame ??= await this.#openFrame(listener);
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    this.#frame.requests.postMessage(this.#frame.hasSnapshot ? undefined : snapshot, [port2]);
    this.#frame.hasSnapshot = snapshot !== undefined;
    const reply = await new Promise<Reply>((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
    });
    if ("crash" in reply) throw new Error(text.notStarted(reply.crash));
    if ("ready" in reply) snapshot ??= reply.ready;
    return port1;
  }

  /** The next job gets a new interpreter, in a new worker, which has run nothing. */
  renew(): void {
    this.#port?.close();
    this.#port = this.#started = undefined;
  }

  /** Removing the frame ends its worker, whatever that is doing. The next job starts another. */
  end(): void {
    this.renew();
    this.#frame?.requests.close();
    this.#frame?.element.remove();
    this.#frame = undefined;
  }

  async #run(job: Job, listener: Listener): Promise<Result> {
    this.#started ??= this.#start(listener);
    const port = await this.#started.catch((error) => {
      this.end();
      throw error;
    });
    listener.progress?.(1);
    return new Promise((resolve) => {
      const stop = (message: string) => {
        clearTimeout(timer);
        this.end();
        resolve({ failure: { message } });
      };
      const timer = setTimeout(() => stop(text.tooLong(LIMITS.seconds)), 1000 * LIMITS.seconds);
      port.onmessage = ({ data }: MessageEvent<Reply>) => {
        try {
          if ("printed" in data) return listener.printed?.(String(data.printed));
          if (!("result" in data)) return stop("flood" in data ? text.flood : text.crashed);
          resolve(resultOf(data.result, job));
          clearTimeout(timer);
        } catch {
          stop(text.crashed);
        }
      };
      port.postMessage(JSON.stringify(job));
    });
  }

  /** Jobs run one after another. It rejects only if Python cannot be started. */
  run(job: Job, listener: Listener = {}): Promise<Result> {
    const result = this.#queue.then(() => this.#run(job, listener));
    this.#queue = result.catch(() => {});
    return result;
  }
}
