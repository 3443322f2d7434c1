import { buildAll } from "./lib/build.mjs";
import { run } from "./lib/shell.mjs";

console.log("Building Hidden Bits. The first time, this takes up to five minutes on two cores.\n");
await buildAll();
run("vite", ["preview", "www", ...process.argv.slice(2)]);
