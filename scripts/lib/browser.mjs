// Finds, installs and configures the browsers and the software GPU that the tests use.
import { existsSync, readdirSync } from "node:fs";
import { attempt, fail, find, output, run } from "./shell.mjs";

export const CHROMIUM_FLAGS = [
  "--enable-unsafe-webgpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

const INSTALLED_CHROME = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

const INSTALLED_FIREFOX = [
  "/Applications/Firefox.app/Contents/MacOS/firefox",
  "C:\\Program Files\\Mozilla Firefox\\firefox.exe",
];

export function findChromium() {
  return (
    process.env.CHROME ?? find("google-chrome", "chromium", "chromium-browser") ?? INSTALLED_CHROME.find(existsSync)
  );
}

/** The headless shell builds no window for each test, which saves a second or two of each. */
export function findQuickestChromium() {
  return process.env.CHROME ?? find("chromium-headless-shell") ?? findChromium();
}

export const findChromedriver = () => process.env.CHROMEDRIVER ?? find("chromedriver");

export function findFirefox() {
  return process.env.FIREFOX ?? find("firefox", "firefox-esr") ?? INSTALLED_FIREFOX.find(existsSync);
}

/** WebKitGTK's own small browser, which needs a display. */
export function findWebKit() {
  const folders = existsSync("/usr/lib") && find("xvfb-run") ? readdirSync("/usr/lib") : [];
  const paths = folders.flatMap((folder) =>
    ["4.1", "4.0"].map((api) => `/usr/lib/${folder}/webkit2gtk-${api}/MiniBrowser`),
  );
  return paths.find(existsSync);
}

/** macOS and Windows always have an adapter. Linux needs a Vulkan driver. */
function hasAdapter() {
  const drivers = "/usr/share/vulkan/icd.d";
  return process.platform !== "linux" || (existsSync(drivers) && readdirSync(drivers).length > 0);
}

function aptInstall(packages) {
  console.log(`Installing ${packages.map((names) => [names].flat().join(" or ")).join(", ")} with apt.`);
  const [program, ...prefix] = process.getuid() === 0 ? ["apt-get"] : ["sudo", "apt-get"];
  attempt(program, [...prefix, "update"]);
  // A package that has been renamed is given by all of its names.
  const offered = (names) => [names].flat().find((name) => output("apt-cache", "show", name)) ?? [names].flat()[0];
  run(program, [...prefix, "install", "-y", "--no-install-recommends", ...packages.map(offered)]);
}

/** How to find each program, its Debian packages, and what to say if it is lacking and cannot be done without. */
const PROGRAMS = {
  chromium: {
    found: findChromium,
    packages: ["chromium", "chromium-headless-shell"],
    lack: "The tests need Chrome or Chromium. Install one, or set CHROME to its path.",
  },
  chromedriver: {
    found: findChromedriver,
    packages: ["chromium-driver"],
    lack: "The wasm tests need the ChromeDriver of your Chrome's version. Install it, or set CHROMEDRIVER to its path.",
  },
  vulkan: {
    found: hasAdapter,
    packages: ["mesa-vulkan-drivers", "libvulkan1"],
    lack: "The shader tests need a Vulkan driver. Install Mesa's, which includes a software one.",
  },
  firefox: { found: findFirefox, packages: ["firefox-esr"] },
  webkit: { found: findWebKit, packages: [["webkit2gtk-driver", "webkitgtk-webdriver"], "xvfb", "xauth"] },
};

export function ensureTestPrograms(names) {
  const missing = () => [...new Set(names)].map((name) => PROGRAMS[name]).filter(({ found }) => !found());
  if (missing().length > 0 && find("apt-get")) aptInstall(missing().flatMap(({ packages }) => packages));
  for (const { lack } of missing()) if (lack) fail(lack);
}
