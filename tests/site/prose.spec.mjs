// What a lecturer's prose does in a browser: pictures, links within the lesson, and numbers in a prediction.
import { pathToFileURL } from "node:url";
import { saveFrom } from "./embedding.mjs";
import { expect, RELEASE, test } from "./support.mjs";

const pictureOf = (svg) => `![A plot](data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")})`;
const lessonWith = (inSvg = "") => `---
title: Coins
---
See [the end](#a-coins-bias).

${pictureOf(`<svg xmlns="http://www.w3.org/2000/svg" width="120" height="40"><path d="M0 0L120 40" stroke="#000"/>${inSvg}</svg>`)}

\`\`\`prediction
id: share
set: a=0.9
ask: Coin A shows heads with chance {{ mu[A] }}. How many heads will ten tosses show?
option: About {{ 10 * mu[B] }}
when: 0
option: About {{ 10 * mu[A] }}
when: 1
because: So it is.
\`\`\`

\`\`\`figure
show: coins
\`\`\`

${"Some text.\n\n".repeat(30)}## A coin’s bias
`;

async function write(page, source) {
  await page.goto("./#teach?example");
  await page.getByRole("textbox", { name: "The lesson’s source" }).fill(source);
}

async function followLink(page) {
  const [heading, address] = [page.getByRole("heading", { name: "A coin’s bias" }), page.url()];
  await expect(heading).not.toBeInViewport();
  await page.getByRole("link", { name: "the end" }).click();
  await expect(heading).toBeInViewport();
  await expect(heading).toBeFocused();
  expect(page.url()).toBe(address);
}

test("an SVG shows and stays inert, a link finds its heading, and a prediction has its numbers", async ({
  page,
  site,
  host,
}) => {
  const asked = [];
  await host("");
  const address = page.url();
  await page.route(`${address}**`, (route) => route.abort(void asked.push(route.request().url())));
  const source = lessonWith(
    `<script>fetch("${address}script")</script><image href="${address}image.png" width="9" height="9"/>`,
  );
  await write(page, `${source}\n[x](#nowhere)\n\n${pictureOf("<svg></svg>")}`);
  await expect(page.locator(".mistakes li")).toHaveText([
    /No heading or block is named “nowhere”/,
    /cannot read this picture/,
  ]);
  await expect(page.getByAltText("A plot").first()).toHaveJSProperty("naturalWidth", 120);
  await followLink(page);

  await page.getByRole("link", { name: "Read it" }).click();
  await expect(page.locator(".not-ours")).toBeVisible();
  await followLink(page);
  await expect(page.getByRole("link", { name: "the end" })).toHaveAttribute(
    "href",
    /^#course\?file=.*&at=a-coin-s-bias$/,
  );
  await expect(page.locator(".prediction")).toContainText("with chance 0.9.");
  await site.button("About 5").click();
  await expect(page.locator(".outcome")).toContainText("What happened: About 9");
  expect(asked).toEqual([]);
});

test("an exported lesson's link to a heading stays in the file", RELEASE, async ({ page, site }, info) => {
  await write(page, lessonWith());
  const file = info.outputPath("lesson.html");
  await saveFrom(page, site, "Export as one HTML file", file);
  site.origins.push("file://");
  await page.goto(pathToFileURL(file).href);
  await expect(page.getByAltText("A plot")).toHaveJSProperty("naturalWidth", 120);
  await followLink(page);
  expect(page.context().pages()).toHaveLength(1);
});
