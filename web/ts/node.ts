// The entry point under Node, whose fetch cannot read files.
import { readFileSync } from "node:fs";
import { init as initFrom } from "./runtime.js";
import { readWorkbookModuleWith } from "./workbook.js";

export * from "./index.js";

export const init: typeof initFrom = (source) => {
  readWorkbookModuleWith(() => readFileSync(new URL("../workbook/workbook_bg.wasm", import.meta.url)));
  return initFrom(source ?? readFileSync(new URL("../pkg/core_bg.wasm", import.meta.url)));
};
