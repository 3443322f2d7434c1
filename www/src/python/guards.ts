// Keeps Python within its own memory. The frame keeps it from the page and the network.
import type { PyodideAPI } from "pyodide";
import { LIMITS } from "./protocol.ts";

const PAGES_IN_MEGABYTE = 16;

/** Python reports a refusal to grow as a MemoryError. */
export function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number) {
    if (this.buffer.byteLength / 2 ** 20 + pages / PAGES_IN_MEGABYTE > LIMITS.megabytes) throw new RangeError();
    return grow.call(this, pages);
  };
}

/** Files, pipes and terminals are held outside Python's memory, so nothing may be written but to these devices. */
const WRITABLE = ["/dev/stdout", "/dev/stderr", "/dev/null"];

export function forbidFiles({ FS, ERRNO_CODES }: PyodideAPI): void {
  const refuse = () => {
    throw new FS.ErrnoError(ERRNO_CODES.EROFS);
  };
  const { write } = FS;
  const devices = WRITABLE.map((path) => FS.lookupPath(path, {}).node);
  Object.assign(FS, {
    mknod: refuse,
    symlink: refuse,
    rename: refuse,
    doTruncate: refuse,
    write: (...args: Parameters<typeof write>) => (devices.includes(args[0].node) ? write(...args) : refuse()),
  });
}

/** The JavaScript functions that plain Python needs. None of them keeps anything large for it. */
const NEEDED = [
  // Files and the system. A socket would queue what it is sent, and a mapped file could be made to grow.
  /^(fd_|environ_|__syscall_(?!socket$))/,
  /^(_try_fcntl64|_maybe_poll_async|random_get|emscripten_resize_heap|emscripten_get_heap_max)$/,
  // Clocks
  /^(clock_|emscripten_(get|date)_now$|_(tzset|timegm|mktime|localtime|gmtime)_js$)/,
  // The interpreter's own calls, signals and exits
  /^(_PyEM_TrampolineCall_JS|_Py_CheckEmscriptenSignals_Helper|can_run_sync_js|__hiwire_deduplicate_delete)$/,
  /^(__call_sighandler|exit|proc_exit|_abort_js|__assert_fail)$/,
];

export class Trespass extends Error {}

/**
 * Python can import again any module that is hidden from it, but WebAssembly can call no JavaScript except its imports.
 * So this changes the imports, and returns a function that closes all but the needed ones. Those closed include
 * Pyodide's bridge to JavaScript, and the calls of ctypes.
 */
export function gateImports(imports: WebAssembly.ModuleImports): () => void {
  let isClosed = false;
  for (const [name, original] of Object.entries(imports)) {
    if (typeof original !== "function" || NEEDED.some((names) => names.test(name))) continue;
    const gated = (...args: unknown[]) => {
      if (isClosed) throw new Trespass(name);
      return original(...args);
    };
    // Emscripten keeps a function's signature in a property.
    imports[name] = Object.assign(gated, original);
  }
  return () => {
    isClosed = true;
  };
}
