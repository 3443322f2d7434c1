// Fetches the interpreter from the site. In an exported page, the build replaces this module with embed/python-files.ts.
import runtime from "pyodide/pyodide.asm.mjs?url";
import wasm from "pyodide/pyodide.asm.wasm?url";
import loader from "pyodide/pyodide.mjs?url";
import lock from "pyodide/pyodide-lock.json?url";
import library from "pyodide/python_stdlib.zip?url";
import { PYTHON_FILES, type PythonFiles } from "./protocol.ts";

/** A response's own length is that of its compressed form, so progress is measured against this. */
const ROUGH_BYTES = 13.5e6;
const ADDRESSES = { loader, runtime, wasm, library, lock };

export async function pythonFiles(onProgress: (share: number) => void = () => {}): Promise<PythonFiles> {
  let bytes = 0;
  const download = async (name: keyof PythonFiles) => {
    const response = await fetch(ADDRESSES[name]);
    if (!response.ok) throw new Error(response.statusText);
    const counting = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        bytes += chunk.length;
        onProgress(Math.min(bytes / ROUGH_BYTES, 1));
        stream.enqueue(chunk);
      },
    });
    return [name, await new Response(response.body?.pipeThrough(counting)).arrayBuffer()];
  };
  return Object.fromEntries(await Promise.all(PYTHON_FILES.map(download)));
}
