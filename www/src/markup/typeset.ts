// Writes an expression as TeX: in symbols, or with a figure's present numbers in their place.
import katex from "katex";
import { coloured } from "../util/letter-colours.ts";
import type { Reading, Readings, Symbols } from "../util/readings.ts";
import type { DerivationBlock, Step } from "./blocks.ts";
import { evaluate, itemsOf } from "./evaluate.ts";
import type { Expression } from "./expression.ts";
import { depthOf, Expansion, TEX_LIMITS, TOO_DEEP, TOO_LONG } from "./tex-limits.ts";

const GREEK = /^(alpha|beta|gamma|delta|theta|lambda|mu|nu|xi|pi|rho|tau)$/;
const SIGNS: Record<string, string> = {
  "==": "=",
  "!=": "\\ne ",
  "<=": "\\le ",
  ">=": "\\ge ",
  "..": ",\\dots,",
  and: "\\text{ and }",
  or: "\\text{ or }",
};
/** A longer sum shows only its first terms and its last. */
const TERMS_SHOWN = 6;
/** A smaller number than this is what rounding has left of 0. */
const ROUNDING = 1e-13;
/** About how much HTML a letter of TeX makes. */
const HTML_PER_LETTER = 100;

/** The one command that may add markup is the one with which symbols are tagged. */
const trust = (context: katex.TrustContext) =>
  context.command === "\\htmlData" && String(Object.keys(context.attributes)) === "data-symbol";

/** Typesets TeX as HTML. `spend` is told how much HTML the work was worth, even if the formula is refused. */
export function typeset(tex: string, displayMode = false, spend = (_characters: number) => {}): string {
  if (tex.length > TEX_LIMITS.source) throw new Error(TOO_LONG);
  const expansion = new Expansion(tex);
  let html: string;
  try {
    const macros = expansion.macros as katex.KatexOptions["macros"];
    html = katex.renderToString(tex, { displayMode, trust, macros, strict: "ignore", maxSize: 20 });
  } catch (error) {
    spend(HTML_PER_LETTER * Math.min(expansion.size, TEX_LIMITS.expanded));
    // A full stack is a RangeError, except in Firefox.
    throw /^(Range|Internal)Error$/.test((error as Error).name) ? new Error(TOO_DEEP) : error;
  }
  spend(html.length);
  if (html.length > TEX_LIMITS.html) throw new Error(TOO_LONG);
  if (depthOf(html) > TEX_LIMITS.depth) throw new Error(TOO_DEEP);
  return coloured(html);
}

/** A name that a lesson has made up: beta is β, and z2 is z′. */
export function nameAsTex(name: string): string {
  const [, stem = name, prime] = name.match(/^([a-z]+)(2)$/i) ?? [];
  const letters = GREEK.test(stem) ? `\\${stem} ` : stem.length > 1 ? `\\mathrm{${stem.replaceAll("_", "\\_")}}` : stem;
  return prime ? `${letters}'` : letters;
}

export function valueAsTex(value: Reading): string {
  if (typeof value === "string") return `\\mathtt{${value.replace(/[^\p{L}\d-]/gu, "")}}`;
  const number = Math.abs(Number(value)) < ROUNDING ? 0 : Number(value);
  if (!Number.isFinite(number)) return Number.isNaN(number) ? "?" : `${number < 0 ? "-" : ""}\\infty`;
  const isPlain = number === 0 || (Math.abs(number) >= 1e-3 && Math.abs(number) < 1e6);
  return isPlain
    ? String(Number(number.toPrecision(4)))
    : number.toExponential(2).replace(/e\+?(.*)/, "{\\times}10^{$1}");
}

const bracketed = (tex: string) => `\\left(${tex}\\right)`;
const bare = (expression: Expression): Expression =>
  expression.type === "brackets" ? bare(expression.of) : expression;
const isFraction = (expression: Expression) => expression.type === "binary" && expression.operator === "/";
const isSum = (expression: Expression) => expression.type === "binary" && "+-".includes(expression.operator);

type Leaf = Extract<Expression, { type: "symbol" | "reduction" }>;

/** `leaf` writes the symbols and the sums, which are all that differs between the two forms. */
function write(
  expression: Expression,
  leaf: (expression: Leaf, isFactor: boolean) => string,
  times: string,
  isFactor = false,
): string {
  const part = (of: Expression, isFactor = false) => write(of, leaf, times, isFactor);
  switch (expression.type) {
    case "literal":
      return valueAsTex(expression.value);
    case "brackets":
      // A fraction holds together by itself.
      return isFraction(expression.of) ? part(expression.of) : bracketed(part(expression.of));
    case "negative":
      return `-${part(expression.of, times !== "\\,")}`;
    case "call": {
      const [first] = expression.of.map(bare) as [Expression];
      const inner = expression.of.map((of) => part(bare(of))).join(",\\;");
      const isSimple = first.type === "symbol" || first.type === "literal" || isFraction(first);
      if (expression.name === "exp") return `e^{${inner}}`;
      if (expression.name === "sqrt") return `\\sqrt{${inner}}`;
      if (expression.name === "abs") return `\\left|${inner}\\right|`;
      if (expression.name === "ln")
        return isSimple || first.type === "call" || first.type === "reduction"
          ? `\\ln ${inner}`
          : `\\ln\\mathopen{}${bracketed(inner)}`;
      return `${expression.name === "sigma" ? "\\sigma" : `\\operatorname{${expression.name}}`}\\mathopen{}${bracketed(inner)}`;
    }
    case "binary": {
      const { operator, left, right } = expression;
      if (operator === "/") return `\\frac{${part(bare(left))}}{${part(bare(right))}}`;
      if (operator === "^")
        return `{${isFraction(bare(left)) ? bracketed(part(bare(left))) : part(left, true)}}^{${part(bare(right))}}`;
      if (operator === "*")
        return `${part(left, true)}${right.type === "literal" ? "\\cdot " : times}${part(right, times !== "\\,")}`;
      return `${part(left)}${SIGNS[operator] ?? operator}${part(right, times !== "\\,")}`;
    }
    default:
      return leaf(expression, isFactor);
  }
}

export function inSymbols(expression: Expression, symbols: Symbols): string {
  const leaf = (node: Leaf, isFactor: boolean): string => {
    if (node.type === "symbol") {
      const indices = node.indices.map((index) => `{${inSymbols(index, symbols)}}`);
      if (!Object.hasOwn(symbols, node.name))
        return `{${nameAsTex(node.name)}}${indices.length > 0 ? `_{${indices}}` : ""}`;
      const tex = symbols[node.name]?.[0].replace(/#(\d)/g, (_, place) => indices[place - 1] ?? "\\cdot ");
      // A symbol that shows an index twice would double at each level of nesting.
      if (tex && tex.length > TEX_LIMITS.source) throw new Error(TOO_LONG);
      return `{\\htmlData{symbol=${node.name}}{${tex}}}`;
    }
    const { name, variable, set, of } = node;
    const { [variable]: _hidden, ...others } = symbols;
    const index: Expression = { type: "symbol", name: variable, indices: [] };
    const range =
      set.type === "binary" && set.operator === ".."
        ? `_{${nameAsTex(variable)}=${inSymbols(set.left, symbols)}}^{${inSymbols(set.right, symbols)}}`
        : `_{${inSymbols(set.type === "symbol" ? { ...set, indices: [index] } : index, others)}}`;
    const tex = `${name === "sum" ? "\\sum" : "\\prod"}${range}${isSum(of) ? bracketed(inSymbols(of, others)) : inSymbols(of, others)}`;
    return isFactor ? bracketed(tex) : tex;
  };
  return write(expression, leaf, "\\,");
}

const RELATIONS = { equals: "=", "at least": "\\ge", "at most": "\\le" };

/** A line of a derivation. Its `lets` hide the figure's symbols of the same names. */
export function stepAsTex({ expression, relation }: Step, { figure, lets }: Pick<DerivationBlock, "figure" | "lets">) {
  const symbols = Object.entries(figure.symbols).filter(([name]) => lets.every((own) => own.name !== name));
  return `\\displaystyle ${relation ? `{}${RELATIONS[relation]}` : ""} ${inSymbols(expression, Object.fromEntries(symbols))}`;
}

export function inNumbers(expression: Expression, readings: Readings): string {
  const number = (of: Expression, scope: Readings, isFactor: boolean) => {
    const tex = valueAsTex(evaluate(of, scope));
    return isFactor && /^-|times/.test(tex) ? `(${tex})` : tex;
  };
  const leaf = (node: Leaf, isFactor: boolean): string => {
    if (node.type === "symbol") return number(node, readings, isFactor);
    const items = itemsOf(evaluate(node.set, readings));
    if (items.length === 0) return node.name === "sum" ? "0" : "1";
    const term = (item: Reading, index: number) => number(node.of, { ...readings, [node.variable]: item }, index > 0);
    const terms =
      items.length > TERMS_SHOWN
        ? [...items.slice(0, 3).map(term), "\\cdots", term(items.at(-1) as Reading, 1)]
        : items.map(term);
    const tex = terms.join(node.name === "sum" ? "+" : "\\times ");
    return node === expression || (terms.length === 1 && !isFactor) ? tex : `(${tex})`;
  };
  return write(expression, leaf, "\\times ");
}
