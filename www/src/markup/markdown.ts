// A lesson's prose: Markdown with TeX and glossary terms. HTML in it stays text, so that it can run no script.
import MarkdownIt, { type Env, type StateInline, type Token } from "markdown-it";
import { quoted } from "../util/format.ts";
import { Mistake } from "./fields.ts";
import { MAX_HTML, type Survey, surveyOf } from "./survey.ts";
import { shapesIn } from "./svg-size.ts";
import { typeset } from "./typeset.ts";

/** What a text is rendered with. The mistakes that are found in it are added to `mistakes`. */
export interface Context {
  glossary: ReadonlyMap<string, string>;
  mistakes: Mistake[];
}

const markdown = new MarkdownIt({ html: false });
const { escapeHtml } = markdown.utils;
let termsMade = 0;

export const INLINE_NUMBER = /\{\{\s([^{}]+)\s\}\}/g;
const PICTURE = /^data:image\/(gif|png|jpeg|webp|svg\+xml)[;,]/i;
/** What a paragraph, a table's cell or the like counts as, in characters of HTML, for each of its tokens. */
const TOKEN_SIZE = 25;
/** The same for a shape of an SVG. */
const SHAPE_SIZE = 50;
const MAX_SHAPES = 50_000;

// The parser would leave an address that it refuses as text, without a word. So addresses are judged after it.
const isSafeLink = markdown.validateLink;
markdown.validateLink = () => true;

// A table's short rows are filled with empty cells, so a small source can make a great many tokens.
markdown.block.ruler.before("table", "limit", ({ tokens }) => {
  if (tokens.length * TOKEN_SIZE > MAX_HTML)
    throw new Mistake(1, "This lesson has more paragraphs and cells than a page can show. Split it in two.");
  return false;
});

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

/** A dollar sign with a space just inside it is money, and not TeX. */
export const TEX = /\$\$[^$]+\$\$|\$(?!\s)[^$]*[^$\s]\$(?!\d)/;
markdown.inline.ruler.before("escape", "tex", matching("tex", new RegExp(`${TEX.source}[,.;:?]?`, "y")));
markdown.inline.ruler.before("link", "term", matching("term", /\[\[[^[\]]+\]\]/y));

const TEX_IN_SOURCE = new RegExp(`\\\\.|\`+[^\`]*\`+|(${TEX.source})`, "g");

/**
 * Puts a value in place of each {{ }}. In TeX it is one group, so that 2^15 is not read as 2¹5, and its % begins no
 * comment. A negative one is bracketed before a power.
 */
export function withValues(source: string, values: string[]): string {
  const blank = source.replace(INLINE_NUMBER, (found) => "0".repeat(found.length));
  const mark = (paragraph: string) =>
    paragraph.replace(TEX_IN_SOURCE, (found, tex) => (tex ? "T".repeat(tex.length) : found));
  // It has a T in the place of each character of a formula, and a 0 in that of any other {{ }}.
  const marked = blank
    .split(/(\n[ \t]*\n)/)
    .map(mark)
    .join("");
  let place = 0;
  return source.replace(INLINE_NUMBER, (found, _, at: number) => {
    const [value = "", after] = [values[place++], source.slice(at + found.length, at + found.length + 8)];
    const whole = value.startsWith("−") && /^ *[\^²³]/.test(after) ? `(${value})` : value;
    return marked[at] === "T" ? `{${whole.replaceAll("%", "\\%")}}` : whole;
  });
}

function texOf(source: string, spend: (characters: number) => void): string {
  const isDisplay = source.startsWith("$$");
  // A browser may break the line after a formula, so the punctuation that follows one is set inside it.
  const [, tex = "", mark] = source.match(/^\$+([^$]*)\$+(.?)$/) ?? [];
  const formula = typeset(mark ? `${tex}\\text{${mark}}` : tex, isDisplay, spend);
  return isDisplay
    ? `<span class="display" tabindex="0" dir="ltr">${formula}</span>`
    : `<span dir="ltr">${formula}</span>`;
}

function termOf(source: string, { glossary }: Context): string {
  const [name = "", shown = name] = source.slice(2, -2).replace(/\s+/g, " ").split("|");
  const [meaning, id] = [glossary.get(name), `meaning-${termsMade++}`];
  if (meaning === undefined) throw new Error(`The glossary has no term ${quoted(name)}. Add it in a glossary block.`);
  // A real button would not wrap with its line, and could be parted from the comma after it.
  return `<span class="term"><span role="button" tabindex="0" aria-describedby="${id}">${escapeHtml(shown)}</span><span role="tooltip" id="${id}">${escapeHtml(meaning)}</span></span>`;
}

/** Inside an `img`, an SVG can run no script and load nothing. */
function finishPicture(token: Token, line: number, survey: Survey): void {
  // A # in an SVG's colours would end the address.
  const address = String(token.attrGet("src")).replaceAll("#", "%23");
  if (!/^data:/i.test(address))
    throw new Error("A lesson loads nothing from elsewhere. Give the picture as a data: address, or link to it.");
  const shapes = /^data:image\/svg/i.test(address) ? shapesIn(address) : 0;
  if (shapes > MAX_SHAPES) throw new Error("This SVG draws more shapes than a page can show. Save it as a PNG.");
  survey.spend(shapes * SHAPE_SIZE, line);
  token.attrSet("src", address);
  if (!PICTURE.test(address)) {
    showAsCode(token);
    survey.flaws.push(new Mistake(line, "A picture must be a PNG, JPEG, GIF, WebP or SVG. Save it as one of those."));
  } else if (!survey.pictures.has(address)) survey.pictures.set(address, line);
}

function finishLink(token: Token, line: number, survey: Survey): void {
  const address = String(token.attrGet("href"));
  if (!isSafeLink(address)) {
    token.attrs = null;
    survey.flaws.push(new Mistake(line, `A link cannot lead to ${quoted(address)}. Give an https:// address.`));
  } else if (!address.startsWith("#")) token.attrs?.push(["target", "_blank"], ["rel", "noreferrer"]);
  else if (/^#[^?]+$/.test(address)) {
    const name = markdown.normalizeLinkText(address).slice(1);
    token.attrSet("data-place", name);
    survey.links.push({ name, line });
  }
}

/** What an author has meant to be more than text, and is shown as text. */
function flawIn({ type, content }: Token): string | undefined {
  const hasNumber =
    type === "tex" ? content.search(INLINE_NUMBER) >= 0 : type === "text" && /\{\{[^{}]+\}\}/.test(content);
  if (hasNumber)
    return "This {{ }} is not filled in. It needs a space inside each end, and works only in a prediction, a solution or a question’s “ask”. Elsewhere, write the number itself.";
  if (type === "text" && /<svg[\s>]|\]\(data:/i.test(content))
    return "This picture is shown as text. Write it on one line, as ![What it shows](data:image/svg+xml;base64,…).";
  const [command] = (type === "tex" && content.match(/\\(href|url|includegraphics|html(Class|Id|Style))\b/)) || [];
  return command && `A formula cannot use ${command}. Write links and pictures in Markdown.`;
}

function finish(token: Token, line: number, context: Context): void {
  const survey = surveyOf(context);
  const spend = (characters: number) => survey.spend(characters, line);
  if (survey.isFull) {
    token.attrs = null;
    if (["tex", "term", "image"].includes(token.type)) showAsCode(token);
    return;
  }
  const flaw = flawIn(token);
  if (flaw) survey.flaws.push(new Mistake(line, flaw));
  if (token.type === "image") finishPicture(token, line, survey);
  if (token.type === "link_open") finishLink(token, line, survey);
  if (token.type === "tex") Object.assign(token, { content: texOf(token.content, spend), type: "html_inline" });
  if (token.type !== "term") return;
  Object.assign(token, { content: termOf(token.content, context), type: "html_inline" });
  spend(token.content.length);
}

const showAsCode = (token: Token) => Object.assign(token, { type: "code_inline", tag: "code", attrs: null });

export const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .match(/[\p{L}\d]+/gu)
    ?.join("-") ?? "";

export const tokensOf = (text: string): Token[] => markdown.parse(text, {} as Env);

/** Markdown's comments, such as `[//]: # (A note)`. Each is the definition of a link that nothing uses. */
export function commentsIn(text: string): Token[] {
  const parser = Object.assign(new MarkdownIt().disable("strip_references"), { validateLink: () => true });
  const tokens = parser.parse(text, {} as Env);
  const used = new Set(tokens.flatMap(({ children }) => children ?? []).map(({ meta }) => meta?.label));
  return tokens.filter(({ type, meta }) => type === "reference_definition" && !used.has(meta?.label));
}

/** `line` is the line of the source at which the tokens' text begins. */
export function renderTokens(tokens: Token[], line: number, context: Context): string {
  const survey = surveyOf(context);
  let at = line;
  for (const [index, token] of tokens.entries()) {
    at = token.map ? line + token.map[0] : at;
    survey.spend(TOKEN_SIZE, at);
    // The lesson's title is the page's one first-level heading.
    if (token.tag === "h1") token.tag = "h2";
    // A wide table scrolls, and so the keyboard must be able to reach it.
    if (token.type === "table_open") token.attrSet("tabindex", "0");
    if (token.type === "heading_open") {
      const anchor = anchorOf(tokens[index + 1]?.content ?? "");
      token.attrSet("data-anchor", anchor);
      survey.headings.push(anchor);
    }
    for (const child of token.children ?? []) {
      const breaks = child.type.endsWith("break") ? 1 : child.content.split("\n").length - 1;
      try {
        finish(child, at, context);
      } catch (error) {
        context.mistakes.push(
          new Mistake(at, (error as Error).message.replace(/^KaTeX parse error/, "The TeX has a mistake")),
        );
        showAsCode(child);
      }
      at += breaks;
    }
  }
  return markdown.renderer.render(tokens, markdown.options, {} as Env);
}

export const render = (text: string, line: number, context: Context) =>
  surveyOf(context).isFull ? escapeHtml(text) : renderTokens(tokensOf(text), line, context);

/** The same for a text that must stay within a line, such as the label of a button. */
export const renderInline = (text: string, line: number, context: Context) =>
  renderTokens(markdown.parseInline(text, {} as Env), line, context);
