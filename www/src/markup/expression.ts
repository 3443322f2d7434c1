// The language of a lesson's formulas. One text is both typeset and evaluated, so what is shown is what is checked.
import { quoted } from "../util/format.ts";

/** The number of arguments of each function. */
export const FUNCTIONS = { ln: 1, exp: 1, sigma: 1, sqrt: 1, abs: 1, min: 2, max: 2, fixed: 2, percent: 1 } as const;
const REDUCTIONS = ["sum", "product"] as const;

/** How tightly each operator binds. */
const PRECEDENCE = {
  or: 1,
  and: 2,
  "==": 3,
  "!=": 3,
  "<": 3,
  "<=": 3,
  ">": 3,
  ">=": 3,
  "..": 4,
  "+": 5,
  "-": 5,
  "*": 6,
  "/": 6,
  "^": 8,
};
const NEGATION = 7;
const MAX_TOKENS = 400;

export type Operator = keyof typeof PRECEDENCE;

export type Expression =
  | { type: "literal"; value: number | string }
  | { type: "symbol"; name: string; indices: Expression[] }
  | { type: "call"; name: keyof typeof FUNCTIONS; of: Expression[] }
  | { type: "reduction"; name: (typeof REDUCTIONS)[number]; variable: string; set: Expression; of: Expression }
  | { type: "negative" | "brackets"; of: Expression }
  | { type: "binary"; operator: Operator; left: Expression; right: Expression };

const isName = (token = "") => /^[a-z]/i.test(token);

class Parser {
  readonly #tokens: string[];

  constructor(text: string) {
    this.#tokens = text.match(/\.\.|(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?|[a-z]\w*|"[^"]*"|[<>=!]=|\S/gi) ?? [];
    if (this.#tokens.length > MAX_TOKENS) throw new Error("This formula is too long. Split it into several.");
  }

  #refuse(wanted: string): never {
    const [next] = this.#tokens;
    throw new Error(
      `The formula needs ${wanted} ${next === undefined ? "at its end" : `where it has ${quoted(next)}`}.`,
    );
  }

  #takes(token: string): boolean {
    return this.#tokens[0] === token && this.#tokens.shift() === token;
  }

  #expect(token: string): void {
    if (!this.#takes(token)) this.#refuse(quoted(token));
  }

  #list(close: string): Expression[] {
    const items = [this.#expression()];
    while (this.#takes(",")) items.push(this.#expression());
    this.#expect(close);
    return items;
  }

  #call(name: string): Expression {
    const reduction = REDUCTIONS.find((known) => known === name);
    if (reduction) {
      const variable = isName(this.#tokens[0]) ? (this.#tokens.shift() as string) : this.#refuse("a name");
      this.#expect("in");
      const set = this.#expression();
      this.#expect(",");
      const of = this.#expression();
      this.#expect(")");
      return { type: "reduction", name: reduction, variable, set, of };
    }
    if (!Object.hasOwn(FUNCTIONS, name)) {
      const known = [...Object.keys(FUNCTIONS), ...REDUCTIONS].join(", ");
      throw new Error(`There is no function ${quoted(name)}. Use one of ${known}, or square brackets for an index.`);
    }
    const [known, of] = [name as keyof typeof FUNCTIONS, this.#list(")")];
    if (of.length !== FUNCTIONS[known])
      throw new Error(`${name} has ${of.length} arguments. Give it ${FUNCTIONS[known]}.`);
    return { type: "call", name: known, of };
  }

  #operand(): Expression {
    if (this.#takes("-")) return { type: "negative", of: this.#expression(NEGATION) };
    if (this.#takes("(")) {
      const of = this.#expression();
      this.#expect(")");
      return { type: "brackets", of };
    }
    const token = /^(\w|\.\d|".*")/.test(this.#tokens[0] ?? "") ? this.#tokens.shift() : undefined;
    if (token === undefined) this.#refuse("a number or a name");
    if (!isName(token)) return { type: "literal", value: token.startsWith('"') ? token.slice(1, -1) : Number(token) };
    return this.#takes("(")
      ? this.#call(token)
      : { type: "symbol", name: token, indices: this.#takes("[") ? this.#list("]") : [] };
  }

  /** Reads operators that bind at least as tightly as `least`. Only a power groups from the right. */
  #expression(least = 0): Expression {
    let left = this.#operand();
    for (;;) {
      const operator = (this.#tokens[0] ?? "") as Operator;
      if (!Object.hasOwn(PRECEDENCE, operator) || PRECEDENCE[operator] < least) return left;
      this.#tokens.shift();
      left = {
        type: "binary",
        operator,
        left,
        right: this.#expression(PRECEDENCE[operator] + Number(operator !== "^")),
      };
    }
  }

  whole(): Expression {
    const expression = this.#expression();
    return this.#tokens.length > 0 ? this.#refuse("an operator such as * or +") : expression;
  }
}

export const parseExpression = (text: string) => new Parser(text).whole();

/** The symbols that an expression needs from outside, in the order in which it uses them. */
export function symbolsIn(expression: Expression): string[] {
  switch (expression.type) {
    case "literal":
      return [];
    case "symbol":
      return [expression.name, ...expression.indices.flatMap(symbolsIn)];
    case "call":
      return expression.of.flatMap(symbolsIn);
    case "reduction":
      return [...symbolsIn(expression.set), ...symbolsIn(expression.of).filter((name) => name !== expression.variable)];
    case "binary":
      return [...symbolsIn(expression.left), ...symbolsIn(expression.right)];
    default:
      return symbolsIn(expression.of);
  }
}
