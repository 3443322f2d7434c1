// Reads the size of the core's memory in a page's latest worker, through Playwright.

/** An init script. It runs ahead of each worker's own, to catch the memory as it is made. */
export function watchCoreMemory() {
  const Original = Worker;
  const spy = `const make = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...args) => {
      const made = await make(...args);
      globalThis.coreMemory = made.instance.exports.memory;
      return made;
    };`;
  globalThis.Worker = class extends Original {
    constructor(url, options) {
      const source = `import "data:text/javascript,${encodeURIComponent(spy)}"; import "${url}";`;
      super(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), options);
    }
  };
}

/** In bytes. */
export const coreMemory = (page) =>
  page
    .workers()
    .at(-1)
    .evaluate(() => globalThis.coreMemory.buffer.byteLength);
