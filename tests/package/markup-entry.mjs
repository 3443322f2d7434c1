// Vite reads this file, so that everything here shares one copy of each module.
export { library } from "../../www/src/lessons/index.ts";
export * from "../../www/src/markup/links.ts";
export * from "../../www/src/markup/read-lesson.ts";
export * from "../../www/src/markup/survey.ts";
export * from "../../www/src/markup/typeset.ts";
