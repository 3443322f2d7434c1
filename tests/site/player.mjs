// Drives a player, as a reader would.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { LONG_WAIT, settled } from "./waits.mjs";

/** `root` is the page, or the part of it that holds the player. */
export function playerIn(page, root = page) {
  const button = (name) => root.getByRole("button", { name, exact: true });
  const player = {
    button,
    progress: root.locator(".progress"),
    backend: root.locator(".backend"),
    panel: (name) => root.getByRole("region", { name, exact: true }),
    settled: () => settled(root),
    /** Each change is carried out before the next, since what a change does depends on the state of the run. */
    async set(settings) {
      for (const [name, value] of Object.entries(settings)) {
        const control = root.locator(`#${name}`);
        if ((await control.count()) === 0) await button("More").click();
        if (typeof value === "boolean") await control.setChecked(value);
        else if (typeof value === "string") await control.selectOption(value);
        else await control.fill(String(value)).then(() => control.blur());
        await player.settled();
      }
    },
    async play() {
      await player.settled();
      // A lesson's figure may have no control of speed.
      for (const speed of await root.locator("#speed").all()) await speed.press("End");
      // A run that is already playing, or has just ended, is left as it is.
      if (await button("Play").isVisible()) await button("Play").click();
    },
    /** Plays to the end, drawing all the way. */
    async watchToEnd() {
      await player.play();
      await expect(root.locator(".transport .primary")).toHaveText("Replay", { timeout: LONG_WAIT });
      await expect(player.progress.first()).toContainText(/Finished|Stopped/);
      await player.settled();
    },
    /** Plays to the end, and draws only that. Drawing in software costs three times as much as the fit itself. */
    async finish() {
      await player.settled();
      const display = (value) =>
        root.locator(".panels").evaluateAll((all, display) => {
          for (const { style } of all) style.display = display;
          // A canvas is drawn in the frame in which its size changes.
          return new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
        }, value);
      await display("none");
      await player.watchToEnd();
      await display("");
    },
    async rewind(step) {
      await root.locator("#rewind").fill(String(step));
      await expect(player.progress.first()).toHaveText(`Step ${step}.`);
      await player.settled();
    },
    /** The first table behind a panel's canvas. */
    async numbers(panel) {
      await player.settled();
      await panel.locator(".to-numbers").click();
      const rows = await panel
        .locator("tbody tr")
        .evaluateAll((rows) => rows.map(({ cells }) => [...cells].slice(1).map((cell) => cell.textContent)));
      await panel.locator(".to-numbers").click();
      return rows.map((row) => row.map((cell) => Number(cell.replace("−", "-"))));
    },
    async step(times, name = "Step") {
      for (let step = 0; step < times; step++) await button(name).click();
      await player.settled();
    },
    async reset() {
      await button("Reset").click();
      await player.settled();
    },
    async openSaveDrawer() {
      if ((await button("Save").getAttribute("aria-expanded")) === "false") await button("Save").click();
    },
    /** Presses a button of the Save drawer, and gives the file that it makes. */
    async download(name, choices = {}) {
      await player.openSaveDrawer();
      for (const [id, label] of Object.entries(choices)) await root.locator(`#${id}`).selectOption({ label });
      const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
      return readFileSync(await download.path());
    },
    async link() {
      await player.openSaveDrawer();
      return root.getByRole("textbox", { name: "Link" }).inputValue();
    },
    /** All that the page shows of the model. */
    state: (element = root.locator("hb-player"), side = "first") =>
      element.evaluate(({ pair }, side) => {
        const { status, features, latents, reconstruction, series } = pair[side].snapshot;
        return JSON.stringify([
          status,
          series,
          ...[features, latents, reconstruction].map(({ values }) => [...values]),
        ]);
      }, side),
    /** The latest value of a curve, from its legend. */
    async figure(series) {
      const text = await root.locator(".legend li", { hasText: series }).locator("b").textContent();
      return Number.parseFloat(text.replace("−", "-"));
    },
    picture: (panel) =>
      player
        .panel(panel)
        .locator("canvas")
        .last()
        .evaluate((canvas) => canvas.toDataURL()),
    /** The values behind a gallery's pictures. */
    values: (panel) =>
      player
        .panel(panel)
        .locator("hb-gallery")
        .evaluate((view) => [...view.content.pictures.values]),
  };
  return player;
}
