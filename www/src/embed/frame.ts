// Fills a whole page with one embed, as in an iframe or an exported file. It passes commands and events between the
// element and the parent page.
import { attributesOf, knownName } from "./attributes.ts";
import { EVENTS, HiddenBits, METHODS } from "./element.ts";
import { loadPackedData, pack } from "./files.ts";
import { sameName } from "./options.ts";
import { embedText } from "./text.ts";

const isFramed = parent !== window;
const tellParent = (message: unknown) => isFramed && parent.postMessage(message, "*");
const askReveal = (method: string, ...args: unknown[]) => tellParent(JSON.stringify({ method, args }));

function setAttributes(element: HiddenBits, attributes: [string, unknown][]): void {
  for (const [name, value] of attributes) {
    if (!knownName(name)) {
      element.reportProblem(embedText.noAttribute(name));
      continue;
    }
    for (const old of element.getAttributeNames()) if (sameName(old, name)) element.removeAttribute(old);
    if (value !== null) element.setAttribute(name, String(value));
  }
}

function listen(element: HiddenBits): void {
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    if (data === "slide:start" || data === "slide:stop") element.inert = data === "slide:stop";
    // A deck stops drawing a frame a few slides on. If that frame still had the keyboard, the keys would go nowhere.
    if (data === "slide:stop" && document.hasFocus()) parent.focus();
    const method = METHODS.find((name) => name === data?.hiddenBits);
    if (method) element[method]();
    if (data?.hiddenBits === "set") setAttributes(element, Object.entries(data.attributes ?? {}));
  });
  for (const type of EVENTS)
    element.addEventListener(type, (event) =>
      tellParent({ hiddenBits: "event", type, detail: (event as CustomEvent).detail }),
    );
}

/** Passes on to the parent page any key that no control has used, so that a deck's navigation still works. */
function passKeys(element: HiddenBits): void {
  element.onRelease = () => isFramed && parent.focus();
  addEventListener("keydown", ({ key, keyCode, ctrlKey, metaKey, altKey, shiftKey }) => {
    if (key === "Tab" || ctrlKey || metaKey || altKey || shiftKey) return;
    askReveal("triggerKey", keyCode);
    tellParent({ hiddenBits: "key", key });
  });
}

export async function fillPage(): Promise<void> {
  const element = new HiddenBits();
  const query = new URLSearchParams(pack?.query ?? location.hash.slice(1));
  Object.assign(element.style, { position: "fixed", inset: "0", height: "100%", aspectRatio: "auto" });
  listen(element);
  passKeys(element);
  addEventListener("hashchange", () => location.reload());
  // reveal.js loads nearby slides early and makes them transparent, which a frame cannot detect. So the embed starts as
  // hidden, and asks reveal.js to repeat its "slide:start" message, which may have come before we listened.
  if (isFramed && query.get("deck") === "reveal") {
    element.inert = true;
    askReveal("startEmbeddedContent");
  }
  query.delete("deck");
  if (pack) await loadPackedData();
  document.body.append(element);
  setAttributes(element, attributesOf(query));
}
