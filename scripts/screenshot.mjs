// Takes the README's screenshot from the built site.
import { chromium } from "@playwright/test";
import { ADDRESS, serve } from "../tests/serve.mjs";
import { CHROMIUM_FLAGS, findChromium } from "./lib/browser.mjs";

const server = await serve();
const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
const page = await browser.newPage({ viewport: { width: 1500, height: 710 }, reducedMotion: "reduce" });
await page.goto(ADDRESS);
await page.getByText("It settled on").waitFor();
await page.screenshot({ path: "docs/screenshot.png" });
await browser.close();
await server.close();
