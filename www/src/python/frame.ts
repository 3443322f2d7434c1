// The page inside the sandbox's frame. It is handed the interpreter once, and starts a fresh worker from it on request.
// Copying the files into the frame and compiling them take longer than most jobs, so its workers share that work.
import type { Reply, Snapshot, Start, Supplies } from "./protocol.ts";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src blob:";

/** This runs in the frame from its own source text, so it can use nothing else in this module. */
function serve({ data: supplies, ports: [requests] }: MessageEvent<Supplies>): void {
  const { wasm, ...files } = supplies.files;
  const compiled = WebAssembly.compile(wasm);
  let snapshot: Snapshot | undefined;
  let running: { worker: Worker; address: string } | undefined;

  async function replaceWorker(port: MessagePort): Promise<void> {
    const module = await compiled;
    if (running) {
      running.worker.terminate();
      URL.revokeObjectURL(running.address);
    }
    const address = URL.createObjectURL(new Blob([supplies.workerScript], { type: "text/javascript" }));
    running = { worker: new Worker(address), address };
    const start: Start = { files, module, snapshot: snapshot?.slice() };
    running.worker.postMessage(start, start.snapshot ? [port, start.snapshot.buffer] : [port]);
  }

  (requests as MessagePort).onmessage = ({ data, ports: [port] }: MessageEvent<Snapshot | undefined>) => {
    snapshot ??= data;
    if (port) replaceWorker(port).catch((error) => port.postMessage({ crash: String(error) } satisfies Reply));
  };
}

export const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<script>addEventListener("message", ${serve}, { once: true });</script>`;
