// The interpreter of an exported lesson, which is packed inside it.
import { PYTHON_FILES, type PythonFiles } from "../python/protocol.ts";
import { readFile } from "./files.ts";

export const pythonFiles = async (): Promise<PythonFiles> =>
  Object.fromEntries(await Promise.all(PYTHON_FILES.map(async (name) => [name, await readFile(`python/${name}`)])));
