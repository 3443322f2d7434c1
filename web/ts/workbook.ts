// Excel and OpenDocument workbooks. A second WebAssembly module turns a sheet into text, which the core then reads.
import instantiate, { __wbg_reset_state, convert, type InitInput, initSync } from "../workbook/workbook.js";
import { withCode, wrongType } from "./errors.js";
import { moduleAt } from "./runtime.js";

export interface SheetChoice {
  /** For a workbook, the name of the sheet. By default, the first that is neither hidden nor empty. */
  sheet?: string;
}

/** A sheet as text, with its name and those of all the workbook's sheets. */
export interface Sheet {
  text: string;
  name: string;
  names: string[];
}

const MAX_BYTES = 2 ** 27;
/** How a zip archive begins, and a workbook of Excel 2003 or before. */
const SIGNATURES = [
  [0x50, 0x4b, 0x03, 0x04],
  [0xd0, 0xcf, 0x11, 0xe0],
];

let isLoaded = false;
let readModule: (() => Uint8Array<ArrayBuffer>) | undefined;

/** Lets Node read the module from disk when it is first needed. */
export function readWorkbookModuleWith(read: () => Uint8Array<ArrayBuffer>): void {
  readModule = read;
}

/**
 * Loads the reader of workbooks. `DataFile.open` does so by itself, and so does `Dataset.parse` in Node.
 * @param source The module, its bytes or its URL, if it is not beside the package's scripts.
 */
export async function initWorkbooks(source?: InitInput | Promise<InitInput>): Promise<void> {
  if (isLoaded) return;
  await instantiate(moduleAt(source ?? readModule?.(), "workbook/workbook_bg.wasm")).catch((cause: unknown) => {
    const message = "The reader of workbooks did not load. Check the connection, or save the sheet as CSV.";
    throw withCode("load-failed", new Error(message, { cause }));
  });
  isLoaded = true;
}

const refusal = (message: string) => withCode("invalid-data", new Error(message));

/** Whether a file is a workbook, by its first bytes. It refuses one that is too large, or a sheet of any other file. */
export function isWorkbook(start: Uint8Array, size: number, sheet: unknown): boolean {
  const is = SIGNATURES.some((signature) => signature.every((byte, at) => start[at] === byte));
  if (sheet !== undefined && typeof sheet !== "string") throw wrongType("Give the sheet by its name, as text.");
  if (sheet !== undefined && !is) throw refusal("This file is not a workbook, so it has no sheets. Name none.");
  if (is && size > MAX_BYTES)
    throw refusal(`This workbook or zip archive is over ${MAX_BYTES >> 20} MiB. Unpack it, or save the sheet as CSV.`);
  return is;
}

export function readSheet(workbook: Uint8Array, sheet = ""): Sheet {
  if (!isLoaded) {
    if (!readModule)
      throw withCode("not-loaded", new Error("This is a workbook. Await initWorkbooks() first, or use DataFile.open."));
    initSync({ module: readModule() });
    isLoaded = true;
  }
  try {
    const [text = "", name = "", ...names] = convert(workbook, sheet);
    return { text, name, names };
  } catch (error) {
    const isCrash = error instanceof WebAssembly.RuntimeError;
    throw refusal(
      isCrash
        ? "The workbook is damaged, or too large once unpacked. Save the sheet as CSV."
        : (error as Error).message,
    );
  } finally {
    // A fresh instance gives the memory back, and owes nothing to one that crashed.
    __wbg_reset_state();
  }
}
