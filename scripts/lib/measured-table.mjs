// Tables of measurements in the manual. Each stands between the comments <!-- name --> and <!-- end -->.
import { readFileSync, writeFileSync } from "node:fs";
import { patch } from "./patch.mjs";

/** Also prints the row, since a whole table can take minutes. */
export function line(cells) {
  const text = `| ${cells.join(" | ")} |`;
  console.log(text);
  return text;
}

export const heading = (...names) => [line(names), line(names.map(() => "---"))];

export function rewriteTable(page, name, lines) {
  const path = new URL(`../../docs/${page}`, import.meta.url);
  const [start, end] = [`<!-- ${name} -->`, "<!-- end -->"];
  const table = new RegExp(`${start}[^]*?${end}`);
  writeFileSync(path, patch(readFileSync(path, "utf8"), table, [start, ...lines, end].join("\n"), `docs/${page}`));
}
