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

export function watchReadiness(): void {
  for (const embed of waiting) {
    if ("ready" in embed && embed.ready) waiting.delete(embed);
    for (const type of ["ready", "error"]) embed.addEventListener(type, () => update(embed));
  }
  addEventListener("message", ({ source, data }) => {
    if (data?.hiddenBits === "event" && ["ready", "error"].includes(data.type))
      update([...waiting].find((embed) => embed instanceof HTMLIFrameElement && embed.contentWindow === source));
  });
  update();
}
