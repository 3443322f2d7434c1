// Tables of measurements in the manual. Each stands between the comments <!-- name --> and <!-- end -->.
import { readFileSync, writeFileSync } from "node:fs";
import { fail } from "./shell.mjs";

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
  const [text, table] = [readFileSync(path, "utf8"), new RegExp(`${start}[^]*?${end}`)];
  if (!table.test(text)) fail(`docs/${page} has no place for the table. Add the lines ${start} and ${end}.`);
  const replacement = [start, ...lines, end].join("\n");
  writeFileSync(
    path,
    text.replace(table, () => replacement),
  );
}
