/** Typeset as HTML when the site is built (see vite.config.ts). It takes no substitutions. */
declare function tex(source: TemplateStringsArray): string;
