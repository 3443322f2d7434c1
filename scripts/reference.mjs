import { writeFileSync } from "node:fs";
import { referencePages } from "./lib/reference.mjs";

for (const [name, text] of Object.entries(referencePages()))
  writeFileSync(new URL(`../docs/${name}`, import.meta.url), text);
