// A lesson's prose: Markdown with TeX and glossary terms. HTML in it stays text, so that it can run no script.
import MarkdownIt, { type Env, type StateInline, type Token } from "markdown-it";
import { quoted } from "../util/format.ts";
import { Mistake } from "./fields.ts";
import { typeset } from "./typeset.ts";

/** What a text is rendered with. The mistakes that are found in it are added to `mistakes`. */
export interface Context {
  glossary: ReadonlyMap<string, string>;
  mistakes: Mistake[];
}

const markdown = new MarkdownIt({ html: false });
const { escapeHtml } = markdown.utils;
let termsMade = 0;

function matching(type: string, pattern: RegExp) {
  return (state: StateInline, silent: boolean) => {
    pattern.lastIndex = state.pos;
    const [whole] = pattern.exec(state.src) ?? [];
    if (!whole || state.pos + whole.length > state.posMax) return false;
    if (!silent) state.push(type, "", 0).content = whole;
    state.pos += whole.length;
    return true;
  };
}

// A dollar sign with a space just inside it is money, and not TeX.
markdown.inline.ruler.before("escape", "tex", matching("tex", /\$\$[^$]+\$\$|\$(?!\s)[^$]*[^$\s]\$(?!\d)[,.;:?]?/y));
markdown.inline.ruler.before("link", "term", matching("term", /\[\[[^[\]]+\]\]/y));

function texOf(source: string): string {
  const isDisplay = source.startsWith("$$");
  // A browser may break the line after a formula, so the punctuation that follows one is set inside it.
  const [, tex = "", mark] = source.match(/^\$+([^$]*)\$+(.?)$/) ?? [];
  const formula = typeset(mark ? `${tex}\\text{${mark}}` : tex, isDisplay);
  return isDisplay
    ? `<span class="display" tabindex="0" dir="ltr">${formula}</span>`
    : `<span dir="ltr">${formula}</span>`;
}

function termOf(source: string, { glossary }: Context): string {
  const [name = "", shown = name] = source.slice(2, -2).replace(/\s+/g, " ").split("|");
  const [meaning, id] = [glossary.get(name), `meaning-${termsMade++}`];
  if (meaning === undefined) throw new Error(`The glossary has no term ${quoted(name)}. Add it in a glossary block.`);
  return `<span class="term"><button aria-describedby="${id}">${escapeHtml(shown)}</button><span role="tooltip" id="${id}">${escapeHtml(meaning)}</span></span>`;
}

function finish(token: Token, context: Context): void {
  const address = String(token.attrGet("href") ?? token.attrGet("src") ?? "");
  if (token.type === "image" && !address.startsWith("data:"))
    throw new Error("A lesson loads nothing from elsewhere. Give the picture as a data: address, or link to it.");
  if (token.type === "link_open" && !address.startsWith("#"))
    token.attrs?.push(["target", "_blank"], ["rel", "noreferrer"]);
  if (token.type === "tex") Object.assign(token, { content: texOf(token.content), type: "html_inline" });
  if (token.type === "term") Object.assign(token, { content: termOf(token.content, context), type: "html_inline" });
}

export const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .match(/[\p{L}\d]+/gu)
    ?.join("-") ?? "";

export const tokensOf = (text: string): Token[] => markdown.parse(text, {} as Env);

/** `line` is the line of the source at which the tokens' text begins. */
export function renderTokens(tokens: Token[], line: number, context: Context): string {
  let at = line;
  for (const [index, token] of tokens.entries()) {
    at = token.map ? line + token.map[0] : at;
    // The lesson's title is the page's one first-level heading.
    if (token.tag === "h1") token.tag = "h2";
    // A wide table scrolls, and so the keyboard must be able to reach it.
    if (token.type === "table_open") token.attrSet("tabindex", "0");
    if (token.type === "heading_open") token.attrSet("data-anchor", anchorOf(tokens[index + 1]?.content ?? ""));
    for (const child of token.children ?? []) {
      const breaks = child.type.endsWith("break") ? 1 : child.content.split("\n").length - 1;
      try {
        finish(child, context);
      } catch (error) {
        context.mistakes.push(
          new Mistake(at, (error as Error).message.replace(/^KaTeX parse error/, "The TeX has a mistake")),
        );
        Object.assign(child, { type: "code_inline", tag: "code", attrs: null });
      }
      at += breaks;
    }
  }
  return markdown.renderer.render(tokens, markdown.options, {} as Env);
}

export const render = (text: string, line: number, context: Context) => renderTokens(tokensOf(text), line, context);

/** The same for a text that must stay within a line, such as the label of a button. */
export const renderInline = (text: string, line: number, context: Context) =>
  renderTokens(markdown.parseInline(text, {} as Env), line, context);
