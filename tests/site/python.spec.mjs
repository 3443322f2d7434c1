// Exercises in which the student writes Python.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/lib/shell.mjs";
import { fromFolder, serveFiles } from "../serve.mjs";
import { saveFrom } from "./embedding.mjs";
import { programs } from "./programs.mjs";
import { blockOf, buttonIn, check, openLesson } from "./reading.mjs";
import { ours, withBody } from "./students.mjs";
import { expect, RELEASE, test } from "./support.mjs";

async function open(page, name) {
  const [chapter, id] = programs[name].at;
  await openLesson(page, `lesson=${chapter}&at=${id}`);
  return blockOf(page, id);
}

async function submit(exercise, source, verdict) {
  await exercise.getByRole("textbox").fill(source);
  await check(exercise, verdict);
}

for (const [name, { body, slips }] of Object.entries(programs)) {
  test(
    `${name} passes in two forms, drives its figure, and has each slip named`,
    RELEASE,
    async ({ page, site: _ }) => {
      const exercise = await open(page, name);
      await check(exercise, "Not quite");
      for (const [diagnosis, right, wrong] of slips)
        await submit(exercise, withBody(name, body.replace(right, wrong)), diagnosis);
      for (const source of [ours(name), withBody(name, body)]) {
        await submit(exercise, source, "✓ Right");
        await expect(exercise.locator("hb-driven-figure").locator(".dot, .bar, canvas").first()).toBeVisible();
      }
    },
  );
}

test("a student's function is checked, drives a chain, is kept, and is used by the next", async ({ page, site }) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const exercise = await open(page, "conditional");
  await exercise.getByRole("textbox").waitFor();
  expect(requests.filter((url) => url.includes("pyodide"))).toEqual([]);

  await submit(
    exercise,
    "def conditional(*given):\n    print('<b>', given[2])\n    return 1 / 0",
    "Line 3: ZeroDivisionError",
  );
  await expect(exercise.getByRole("log")).toHaveText("<b> 0");
  await submit(exercise, "def conditional(:\n", "Line 1: SyntaxError");

  const gap = async () => {
    const shares = (await exercise.locator(".driven .bar").allTextContents()).map(Number);
    expect(shares).toHaveLength(16);
    return Math.max(...shares.flatMap((share, index) => (index % 2 ? [Math.abs(share - shares[index - 1])] : [])));
  };
  await submit(exercise, ours("conditional").replace(" and not explained", ""), "no explaining away");
  await expect(exercise.locator(".results > pre")).toContainText("codes = [[1], [1]]");
  await expect(exercise.locator(".differs td")).toHaveText(["0.4754", "0.25"]);
  expect(await gap()).toBeGreaterThan(0.1);
  const source = withBody("conditional", programs.conditional.body);
  await submit(exercise, source, "✓ Right");
  expect(await gap()).toBeLessThan(0.03);

  const next = blockOf(page, "write-sweep");
  await submit(next, ours("sweep"), "✓ Right");
  await expect(next).toContainText("your own conditional");
  await site.kept("draft:gibbs/write-conditional", { source });
  await page.reload();
  await exercise.scrollIntoViewIfNeeded();
  await expect(exercise.getByRole("textbox")).toContainText("return on / (on + off)");

  // The file holds the functions that this one calls, so it runs by itself.
  const [download] = await Promise.all([page.waitForEvent("download"), buttonIn(next, "Download as .py").click()]);
  const file = readFileSync(await download.path(), "utf8");
  await submit(exercise, `exec(${JSON.stringify(file)}, {"__name__": "__main__"})`, "no function called conditional");
  await expect(exercise.getByRole("log")).toHaveText(/^\[[01], [01]\]\s*$/);
});

test("Python cannot reach the page, its storage or the network, and has limits", RELEASE, async ({ page, site }) => {
  let requests = 0;
  const server = await serveFiles(() => String(++requests));
  // The browser reports a request that its policy has blocked, so the server does the counting.
  site.origins.push(server.address);
  await page.clock.install();
  const exercise = await open(page, "log_likelihood");
  for (const module of ["js", "pyodide.code", "pyodide_js", "ctypes"])
    await submit(
      exercise,
      `import dataclasses, decimal, fractions, numbers, statistics\nimport ${module}`,
      new RegExp(`Line 2: ModuleNotFoundError.*${module}`),
    );

  // Even JavaScript in the interpreter's own worker is shut in.
  const worker = page.workers().find((worker) => worker.url().startsWith("blob:null"));
  const outcomes = await worker.evaluate((address) => {
    const attempts = [
      () => WorkerGlobalScope.prototype.fetch.call(globalThis, address, { mode: "no-cors" }),
      () => import(address),
      () => indexedDB.open("hidden-bits"),
      () => parent.document,
    ];
    return Promise.allSettled(attempts.map(async (attempt) => attempt())).then((all) =>
      all.map(({ status }) => status),
    );
  }, server.address);
  expect([outcomes, requests]).toEqual([["rejected", "rejected", "rejected", "rejected"], 0]);
  server.close();

  await submit(exercise, "\nheap = [bytes(10 ** 7) for _ in range(40)]", "Line 2: MemoryError");
  for (const [line, attempt] of [
    "open('/tmp/a', 'w')",
    "os.write(os.pipe()[1], b'a')",
    "os.truncate(sys.path[1], 10 ** 9)",
  ].entries())
    await submit(
      exercise,
      `import os, sys${"\n".repeat(line + 1)}${attempt}`,
      `Line ${line + 2}: OSError: [Errno 69] Read-only`,
    );
  await submit(exercise, "while True: print('x' * 1000)", "printed too much");
  await exercise.getByRole("textbox").fill("print('begun')\nwhile True: pass");
  await buttonIn(exercise, "Check").click();
  await expect(exercise.getByRole("log")).toHaveText("begun");
  await page.clock.runFor(20_000);
  await expect(exercise.locator(".verdict")).toContainText("stopped after 20 seconds");
  await expect(exercise.getByRole("textbox")).toContainText("while True: pass");
  await expect.poll(() => page.workers().filter((worker) => worker.url().startsWith("blob:null"))).toEqual([]);
});

test("an exported lesson carries Python with it", RELEASE, async ({ page, context, site }, info) => {
  await page.goto("./#teach?lesson=pictures");
  const file = info.outputPath("lesson.html");
  await saveFrom(page, site, "Export as one HTML file", file);
  await context.setOffline(true);
  site.origins.push("file://");
  await page.goto(pathToFileURL(file).href);
  await submit(blockOf(page, "write-likelihood"), ours("log_likelihood"), "✓ Right");
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("Python is fetched on first use, and then works offline", RELEASE, async ({ page, site }) => {
    const [asked, built] = [[], fromFolder(`${root}/www/dist`)];
    const server = await serveFiles((path) => asked.push(path) && built(path));
    site.origins.push(server.address);
    await page.goto(`${server.address}#course?lesson=pictures`);
    await expect(page.getByText("works without a network")).toBeVisible();
    expect(asked.filter((path) => /pyodide|stdlib/.test(path))).toEqual([]);
    const exercise = blockOf(page, "write-likelihood");
    await check(exercise, "returned None");
    await expect
      .poll(() => page.evaluate(async () => (await (await caches.open(`${location.origin}/python`)).keys()).length))
      .toBe(5);
    server.close();
    await page.reload();
    await submit(exercise, ours("log_likelihood"), "✓ Right");
  });
});
