// Bounds what one formula can expand to. KaTeX counts the expansions of macros, but not how large they are.

/** A formula's source and what its own macros add are counted in characters, as is the HTML that it makes. */
export const TEX_LIMITS = { source: 5000, expanded: 10_000, html: 500_000, depth: 200 };

export const TOO_LONG = "This formula is too long, or its macros make it so. Split it into several.";
export const TOO_DEEP = "This formula is nested too deeply. Give some of its parts names of their own.";

interface Token {
  text: string;
}

/** What KaTeX passes to a macro that is a function. */
interface Expander {
  popToken(): Token;
  pushTokens(tokens: Token[]): void;
}

type Macro = string | { tokens: Token[] } | ((expander: Expander) => unknown);

/** KaTeX makes as many columns as `alignat` is told to, so this looks at what follows each `\begin`. */
function checkEnvironment(expander: Expander): undefined {
  const taken: Token[] = [];
  const upToBrace = () => {
    const start = taken.length;
    do taken.push(expander.popToken());
    while (!/^(\}|EOF)$/.test(taken.at(-1)?.text ?? ""));
    return taken
      .slice(start)
      .map(({ text }) => text.trim())
      .join("");
  };
  const name = upToBrace();
  if (!/^\{[a-z]+\*?\}$/i.test(name)) throw new Error("Follow \\begin by a name in braces, such as {aligned}.");
  if (/at\*?\}$/.test(name) && !/^(\d|\{\d\d?\})/.test(upToBrace()))
    throw new Error(`Follow \\begin${name} by its number of columns, which may be up to 99.`);
  expander.pushTokens(taken.reverse());
}

/** The most times that a macro's body repeats one of its arguments. */
function copiesIn(tokens: Token[]): number {
  // KaTeX keeps a body backwards, so an argument's number comes before its #.
  const uses = tokens.filter((_, index) => tokens[index + 1]?.text === "#");
  return Math.max(1, ...[..."123456789"].map((number) => uses.filter(({ text }) => text === number).length));
}

/** KaTeX keeps a formula's own macros in `macros`, and looks there at each use of one. `size` is a bound on the result. */
export class Expansion {
  size: number;
  readonly #length: number;

  readonly macros = new Proxy<Record<string, Macro>>(
    { "\\begin": checkEnvironment },
    {
      get: (macros, name: string) => {
        const macro = macros[name];
        if (macro && macro !== checkEnvironment) this.#use(macro);
        return macro;
      },
      set(macros, name: string, macro) {
        // A digit or a letter that was a macro could hide a number from `checkEnvironment`.
        if (/^[a-z\d\s*]$/i.test(name)) throw new Error("A macro’s name must begin with a backslash.");
        return Reflect.set(macros, name, macro);
      },
    },
  );

  constructor(tex: string) {
    this.size = this.#length = tex.length;
  }

  #use(macro: Macro): void {
    if (typeof macro === "string") this.size += macro.length;
    // Only commands such as \Set make a function, and KaTeX bounds what they come to.
    else if (typeof macro === "function") this.size += this.#length / 10;
    else this.size = this.size * copiesIn(macro.tokens) + macro.tokens.length;
    if (this.size > TEX_LIMITS.expanded) throw new Error(TOO_LONG);
  }
}

/** How deeply the elements of KaTeX's HTML are nested. */
export function depthOf(html: string): number {
  let [depth, deepest] = [0, 0];
  for (const [, closes] of html.matchAll(/<(\/?)span/g)) {
    depth += closes ? -1 : 1;
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}
