// Counts the shapes that an SVG draws. One part can use another many times, so a small file can hold a great many.

const TAG = /<!--[\s\S]*?(?:-->|$)|<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<(\/?)(?![!?])((?:[^<>"']|"[^"<]*"|'[^'<]*')*)>/g;
const ID = /\sid\s*=\s*["']([^"']*)/;
const REFERENCE = /(?:href\s*=\s*["']|url\(["']?)\s*#([^"')]*)/g;

interface Part {
  children: Part[];
  uses: string[];
  size?: number;
}

/** Only the markup matters here, so each byte is read as a letter. */
function textOf(address: string): string {
  const comma = address.indexOf(",");
  const data = address.slice(comma + 1).replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number(`0x${hex}`)));
  try {
    return /;base64$/i.test(address.slice(0, comma)) ? atob(data) : data;
  } catch {
    // The browser cannot read it either, and the lesson's check says so.
    return "";
  }
}

/** It is infinite if a part uses itself, or if the file has entities that stand for further markup. */
export function shapesIn(address: string): number {
  const text = textOf(address);
  if (/<!ENTITY[^<>]*[<&]/.test(text)) return Number.POSITIVE_INFINITY;
  const root: Part = { children: [], uses: [] };
  const [open, named] = [[root], new Map<string, Part>()];
  for (const [, closes, tag] of text.matchAll(TAG)) {
    if (closes) open.pop();
    if (closes || !tag) continue;
    const part: Part = { children: [], uses: [] };
    // A link draws nothing, and may lead to a part that holds it.
    if (!/^a\s/.test(tag)) part.uses = [...tag.matchAll(REFERENCE)].map(([, id = ""]) => id);
    const [, id] = tag.match(ID) ?? [];
    if (id !== undefined && !named.has(id)) named.set(id, part);
    open.at(-1)?.children.push(part);
    if (!tag.endsWith("/")) open.push(part);
  }
  const sizeOf = (part: Part | undefined): number => {
    if (!part || part.size !== undefined) return part?.size ?? 0;
    part.size = Number.POSITIVE_INFINITY;
    part.size = [...part.children, ...part.uses.map((id) => named.get(id))].reduce((sum, of) => sum + sizeOf(of), 1);
    return part.size;
  };
  return sizeOf(root);
}
