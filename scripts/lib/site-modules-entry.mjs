// Vite reads this file, so that everything here shares one copy of the package.
export { init } from "hidden-bits";
export { default as example } from "../../www/src/lessons/example.md?raw";
export * from "../../www/src/lessons/index.ts";
export * from "../../www/src/lessons/released.ts";
export * from "../../www/src/markup/check.ts";
export * from "../../www/src/markup/evaluate.ts";
export * from "../../www/src/markup/expression.ts";
export { FIELDS } from "../../www/src/markup/read-blocks.ts";
export * from "../../www/src/markup/read-lesson.ts";
export * from "../../www/src/markup/typeset.ts";
export * from "../../www/src/toys/index.ts";
export * from "../../www/src/toys/toy.ts";
export * from "../../www/src/util/readings.ts";
export * from "../../www/src/worker/toys.ts";
