/**
 * No such function exists at run time: plugins/typeset.ts replaces each literal with its HTML when the site is built.
 * So a literal cannot hold substitutions.
 */
declare function tex(source: TemplateStringsArray): string;
