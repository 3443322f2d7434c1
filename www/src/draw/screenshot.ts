// Options for the library that photographs part of the page.

const SLACK_PX = 1;

/**
 * The library copies each element with its width written out, and so rounded. A line that just fitted can then wrap,
 * and vanish behind what follows. So whatever can wrap is made a little wider, without moving its neighbours.
 */
function loosen(node: Node): void {
  if (!(node instanceof HTMLElement)) return;
  const { style, childNodes } = node;
  const hasText = [...childNodes].some((child) => child instanceof Text && child.data.trim() !== "");
  if (!style.width.endsWith("px") || !(hasText || style.flexWrap === "wrap")) return;
  style.width = style.inlineSize = `${Number.parseFloat(style.width) + SLACK_PX}px`;
  style.marginRight = style.marginInlineEnd = `${(Number.parseFloat(style.marginRight) || 0) - SLACK_PX}px`;
}

export const SCREENSHOT = { onCloneEachNode: loosen };
