import instantiate, { randomSeed as drawSeed, hooks, type InitInput, reportPanics, reserve } from "../pkg/core.js";
import { withCode, wrongType } from "./errors.js";
import { requestAdapter } from "./webgpu.js";

export type { InitInput };

let loading: Promise<void> | undefined;
let loaded = false;

/**
 * Where wasm-bindgen is to find a module: by default, beside its bindings. But the dev server of Vite 7 and before
 * copies a package's scripts to a folder of its own, and leaves its other files behind.
 */
export function moduleAt(source: InitInput | Promise<InitInput> | undefined, path: string) {
  const installed = import.meta.url?.match(/^(.*\/node_modules\/)\.vite\/deps\//)?.[1];
  const found = source ?? (installed && `${installed}hidden-bits/web/${path}`);
  return found === undefined ? undefined : { module_or_path: found };
}

/**
 * Loads the WebAssembly core. Await it once before anything else; further calls are harmless.
 * @param source The module, its bytes or its URL, if it is not beside the package's scripts.
 */
export function init(source?: InitInput | Promise<InitInput>): Promise<void> {
  loading ??= instantiate(moduleAt(source, "pkg/core_bg.wasm")).then(
    () => {
      reportPanics();
      hooks.requestAdapter = requestAdapter;
      loaded = true;
    },
    (cause: unknown) => {
      loading = undefined;
      const remedy = "Check that its .wasm file is served, and that the browser supports WebAssembly SIMD.";
      throw withCode("load-failed", new Error(`The Hidden Bits core did not load. ${remedy}`, { cause }));
    },
  );
  return loading;
}

export function requireCore(): void {
  if (!loaded) throw withCode("not-loaded", new Error("The Hidden Bits core is not loaded. Await init() first."));
}

/** A seed from the system's source of randomness. */
export function randomSeed(): number {
  requireCore();
  return drawSeed();
}

/** Reads plain values out of a short-lived object of the core, and frees it. */
export function consume<Raw extends { free(): void }, T>(raw: Raw, read: (raw: Raw) => T): T {
  try {
    return read(raw);
  } finally {
    raw.free();
  }
}

/** Numbers as a Float32Array. Anything but a list is refused here, since the core would take it for an empty one. */
export function floats(name: string, values: ArrayLike<number>): Float32Array {
  const isList = Array.isArray(values) || (ArrayBuffer.isView(values) && !(values instanceof DataView));
  if (!isList) throw wrongType(`${name} must be a flat array of numbers, such as a Float32Array.`);
  reserve(4 * values.length);
  if (values instanceof Float32Array) return values;
  return Float32Array.from(values, (value: unknown, index) => {
    if (typeof value === "number") return value;
    throw wrongType(`${name}[${index}] is not a number. Give a flat array, with NaN for a missing cell.`);
  });
}

/** The owner of some WebAssembly memory. */
export class Handle<Raw extends { free(): void }> {
  #raw: Raw | undefined;

  /** @internal */
  constructor(raw: Raw) {
    this.#raw = raw;
  }

  /** @internal */
  get raw(): Raw {
    if (!this.#raw) throw withCode("freed", new Error("This object has been freed. Make a new one."));
    return this.#raw;
  }

  /** Releases the memory now, without waiting for the garbage collector. */
  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }

  /** The same as `free`, for a `using` declaration. */
  [Symbol.dispose](): void {
    this.free();
  }
}
