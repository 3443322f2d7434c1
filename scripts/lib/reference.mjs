// The reference pages, made from the built package's tables of settings and its type declarations.
import { readFileSync } from "node:fs";
import { settings } from "hidden-bits/settings";
import { parseSync } from "vite";
import { site } from "./site-modules.mjs";

const NOTICE = "`npm run reference` writes this page from the source.";
const GROUPS = {
  hamming: "`Hamming`",
  hfm: "`Hfm`",
  rbm: "`Rbm`",
  mixture: "`Mixture`",
  fold: "`Comparison` and `Assessment`",
  stability: "`Stability`",
  synthetic: "`Dataset.synthetic`",
};

const code = (text) => `\`${text}\``;
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
const table = (names, rows) => [names, names.map(() => "---"), ...rows].map(row).join("\n");
const page = (...parts) => `${parts.flat(2).filter(Boolean).join("\n\n")}\n`;

function range({ type, options, min, max, longest }) {
  if (type === "flag") return "true or false";
  if (type === "choice") return options.map(code).join(", ");
  return `${{ integer: "whole, ", list: `up to ${longest} of `, number: "" }[type]}${min} to ${max}`;
}

function settingsPage() {
  const line = ([name, { help, default: usual, domain, live }]) => [
    code(name) + (live ? " †" : ""),
    help,
    range(domain),
    code(JSON.stringify(usual)),
  ];
  return page(
    "# Settings",
    `${NOTICE} A setting marked † can [change during a fit](package.md#changing-a-fit-under-way).`,
    Object.entries(settings).map(([group, rows]) => [
      `## ${GROUPS[group] ?? code(group)}`,
      table(["Setting", "Meaning", "Values", "Default"], Object.entries(rows).map(line)),
    ]),
  );
}

function readModule(path) {
  const source = readFileSync(new URL(`../../web/dist/${path.replace(/js$/, "d.ts")}`, import.meta.url), "utf8");
  const { program, comments } = parseSync("module.d.ts", source);
  const text = (start, end) =>
    source
      .slice(start, end)
      .replace(/\/\*\*.*?\*\/|\b(export|declare) |;$/gs, "")
      .replace(/\s+/g, " ")
      .trim();
  const help = ({ start }) =>
    comments
      .find(({ end }) => end <= start && source.slice(end, start).trim() === "")
      ?.value.replace(/(\s*(^|\n)\s*\*)+\s*/g, " ")
      .trim() ?? "";
  return { statements: program.body, text, help };
}

const nameOf = ({ declaration }) => (declaration.id ?? declaration.declarations[0].id).name;

function entry(statement, { text, help }) {
  const { body } = statement.declaration;
  const members = body?.body.filter(({ key }) => key?.type !== "PrivateIdentifier") ?? [];
  const line = (member) => [code(text(member.start, member.end)), help(member)];
  return [
    `### ${nameOf(statement)}`,
    `${code(text(statement.start, body?.start ?? statement.end))}${help(statement) && `\n\n${help(statement)}`}`,
    members.length > 0 && table(["Member", "Meaning"], members.map(line)),
  ];
}

/** Not exported, but every model and data set inherits their members. */
const BASES = ["Model", "Study", "Stepper", "Handle"];

function apiPage() {
  const exported = readModule("index.js").statements.filter(
    ({ source }) => source && source.value !== "../pkg/settings.js",
  );
  const declarations = exported.flatMap(({ source, specifiers }) => {
    const module = readModule(source.value);
    const names = specifiers && [...BASES, ...specifiers.map(({ local }) => local.name)];
    const chosen = module.statements.filter(
      (statement) => statement.declaration && (names?.includes(nameOf(statement)) ?? true),
    );
    return chosen.map((statement) => ({ statement, module }));
  });
  const section = (title, pattern) => [
    `## ${title}`,
    ...declarations
      .filter(({ statement }) => pattern.test(statement.declaration.type))
      .sort((a, b) => nameOf(a.statement).localeCompare(nameOf(b.statement), "en"))
      .flatMap(({ statement, module }) => entry(statement, module)),
  ];
  return page(
    "# API reference",
    `${NOTICE} [The package](package.md) is the guide, and [Settings](settings.md) lists each model's options.`,
    section("Classes", /Class/),
    section("Functions", /Function|Variable/),
    section("Types", /Interface|TypeAlias/),
  );
}

const readingRows = (symbols) =>
  Object.entries(symbols).map(([name, [tex, meaning]]) => [
    code(name + ["", "[i]", "[i, j]"][new Set(tex.match(/#\d/g)).size]),
    meaning,
  ]);

/** Many figures have all the readings of an earlier one, and refer to it for those. */
function readings(symbols, earlierToys = []) {
  const own = readingRows(symbols);
  const has = (rows, wanted) => rows.some((cells) => row(cells) === row(wanted));
  const [base] = earlierToys
    .map(([name, toy]) => ({ name, rows: readingRows(toy.symbols) }))
    .filter(({ rows }) => rows.length > 1 && rows.every((cells) => has(own, cells)))
    .sort((a, b) => b.rows.length - a.rows.length);
  const further = own.filter((cells) => !has(base?.rows ?? [], cells));
  return [
    base && `It has the readings of [${base.name}](#${base.name})${further.length > 0 ? ", and also these" : ""}.`,
    further.length > 0 && table(["Reading", "Meaning"], further),
  ];
}

function figuresPage() {
  const setting = ([name, setting]) => [
    code(name),
    code(String(setting.default) || "none"),
    site.describeSetting(setting),
    setting.help,
  ];
  const names = (words) => words.map(code).join(", ");
  const figure = ([name, toy], index, toys) => [
    `## ${name}`,
    `${toy.title}. Its controls are ${names(site.controlNames(toy))}.${toy.phases ? ` Its phases are ${names(toy.phases)}.` : ""}`,
    Object.keys(toy.settings).length > 0 &&
      table(["Setting", "Default", "Values", "Meaning"], Object.entries(toy.settings).map(setting)),
    readings(toy.symbols, toys.slice(0, index)),
  ];
  return page(
    "# The figures of lessons",
    `${NOTICE} [Lessons](lessons.md) says how to use them.`,
    Object.entries(site.toys).flatMap(figure),
    "## run and study",
    readings(site.library.runSymbols),
  );
}

export const referencePages = () => ({
  "settings.md": settingsPage(),
  "api.md": apiPage(),
  "figures.md": figuresPage(),
});
