// npm runs this before it packs the package, and so when it installs it from git.
import { buildPackage } from "./lib/build.mjs";

await buildPackage();
