import { buildAll } from "./lib/build.mjs";
import { run } from "./lib/shell.mjs";

await buildAll();
run("vite", ["preview", "www", ...process.argv.slice(2)]);
