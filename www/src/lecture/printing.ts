// A browser prints at once, whether or not the embeds have reached their posters. Until they have, a notice is printed in
// place of the slides.

const waiting = new Set<Element>(document.querySelectorAll("section :is(hidden-bits, iframe)"));
const total = waiting.size;

function update(ready?: Element): void {
  if (ready) waiting.delete(ready);
  const notice = document.querySelector("#preparing") as HTMLElement;
  notice.hidden = waiting.size === 0;
  (notice.querySelector("output") as HTMLElement).textContent = `${total - waiting.size} of ${total}`;
}

/** The event after which an embed can be printed. */
const awaited = (embed: Element) =>
  embed.hasAttribute("poster") || embed.getAttribute("data-src")?.includes("&poster=") ? "poster" : "ready";

export function watchReadiness(): void {
  for (const embed of waiting) {
    if (Reflect.get(embed, awaited(embed) === "poster" ? "hasPoster" : "ready")) waiting.delete(embed);
    for (const type of [awaited(embed), "error"]) embed.addEventListener(type, () => update(embed));
  }
  addEventListener("message", ({ source, data }) => {
    const frame = [...waiting].find((embed) => embed instanceof HTMLIFrameElement && embed.contentWindow === source);
    if (frame && data?.hiddenBits === "event" && [awaited(frame), "error"].includes(data.type)) update(frame);
  });
  update();
}
