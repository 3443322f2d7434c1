// Runs Python inside the sandbox. It is handed the interpreter's files, and then jobs.
import type { loadPyodide, PyodideAPI } from "pyodide";
import harness from "./harness.py?raw";
import { LIMITS, type Reply, type Snapshot, type Start } from "./protocol.ts";

const PAGES_IN_MEGABYTE = 16;

/** Python reports a refusal to grow as a MemoryError. */
function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number) {
    if (this.buffer.byteLength / 2 ** 20 + pages / PAGES_IN_MEGABYTE > LIMITS.megabytes) throw new RangeError();
    return grow.call(this, pages);
  };
}

/** Files and pipes are held outside Python's memory, so nothing may be written but to a device, such as the output. */
function forbidFiles({ FS, ERRNO_CODES }: PyodideAPI): void {
  const refuse = () => {
    throw new FS.ErrnoError(ERRNO_CODES.EROFS);
  };
  const { write } = FS;
  Object.assign(FS, {
    mknod: refuse,
    symlink: refuse,
    rename: refuse,
    doTruncate: refuse,
    write: (...args: Parameters<typeof write>) => (FS.isChrdev(args[0].node.mode) ? write(...args) : refuse()),
  });
}

const moduleOf = (bytes: ArrayBuffer) =>
  import(/* @vite-ignore */ URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));

async function serve({ files, module, snapshot }: Start, port: MessagePort): Promise<void> {
  const reply = (message: Reply) => port.postMessage(message);
  limitMemory();
  // Pyodide fetches its library and its WebAssembly itself, and refuses a worker that has importScripts. The WebAssembly
  // has been compiled already, so that response is left empty.
  const fetch = async (url: unknown) => new Response(String(url).endsWith(".wasm") ? null : files.library);
  Object.assign(globalThis, { fetch, importScripts: undefined });
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  const [loader, runtime] = await Promise.all([moduleOf(files.loader), moduleOf(files.runtime)]);
  const python = await (loader.loadPyodide as typeof loadPyodide)({
    indexURL: "https://python.invalid/",
    createPyodideModule: runtime.default,
    lockFileContents: new TextDecoder().decode(files.lock),
    jsglobals: Object.create(null),
    env: { PYTHONUNBUFFERED: "1" },
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot,
  });
  python.runPython("import json, random, traceback, typing");
  const ready = snapshot ? undefined : (python.makeMemorySnapshot() as Snapshot);
  let printed = 0;
  const decoder = new TextDecoder();
  const write = (bytes: Uint8Array) => {
    if (printed < LIMITS.bytesShown)
      reply({ printed: decoder.decode(bytes.slice(0, LIMITS.bytesShown - printed), { stream: true }) });
    if (printed <= LIMITS.bytesPrinted && printed + bytes.length > LIMITS.bytesPrinted) reply({ flood: true });
    printed += bytes.length;
    return bytes.length;
  };
  python.setStdout({ write });
  python.setStderr({ write });
  python.setStdin({ stdin: () => null });
  const run = python.runPython(harness);
  forbidFiles(python);
  port.onmessage = ({ data }) => {
    printed = 0;
    try {
      reply({ result: run(data) });
    } catch (error) {
      reply({ crash: String(error) });
    }
  };
  reply({ ready });
}

addEventListener("message", ({ data, ports: [port] }) => {
  if (port) serve(data, port).catch((error) => port.postMessage({ crash: String(error) }));
});
