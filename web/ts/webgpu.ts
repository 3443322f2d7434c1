// Stands between wgpu and the browser's WebGPU. wgpu expects the latest standard, and cannot survive an exception.
// Only the objects that the core asks for are touched, never the page's own.

type Method = (this: unknown, ...args: unknown[]) => unknown;

/** The parts of an adapter that have moved from one release of the standard to the next. */
interface Adapter {
  info?: { description?: string; isFallbackAdapter?: boolean };
  isFallbackAdapter?: boolean;
  requestDevice(): Promise<{ queue: object; destroy(): void }>;
}

/** Takes the place of an object that could not be made. Any call gives itself, but reading a result fails. */
const broken: object = new Proxy(
  {},
  {
    get: (_, name) =>
      name === "then" ? undefined : () => (name === "mapAsync" ? Promise.reject(new Error("The GPU failed.")) : broken),
  },
);

/** Makes an exception from the device, or from anything that it makes, look like the loss of the device. */
function guarded<Device extends { queue: object; destroy(): void }>(device: Device): Device {
  const prototypes = new Map<object, object>();
  const guardedMethod = (native: Record<string, Method>, name: string): Method =>
    function (...args) {
      try {
        return guard(native[name]?.apply(this, args));
      } catch {
        if (name !== "destroy") device.destroy();
        return (broken as Record<string, Method>)[name]?.();
      }
    };
  function guard<T>(made: T): T {
    if (!Object.prototype.toString.call(made).startsWith("[object GPU")) return made;
    const native = Object.getPrototypeOf(made);
    if (!prototypes.has(native)) {
      const methods = Object.entries(Object.getOwnPropertyDescriptors(native)).filter(
        ([name, { value }]) => typeof value === "function" && name !== "constructor",
      );
      prototypes.set(
        native,
        Object.assign(
          Object.create(native),
          Object.fromEntries(methods.map(([name]) => [name, guardedMethod(native, name)])),
        ),
      );
    }
    return Object.setPrototypeOf(made, prototypes.get(native) ?? native);
  }
  guard(device.queue);
  return guard(device);
}

/** Asks for an adapter on wgpu's behalf. If the asking throws, there is none. */
export async function requestAdapter(request: () => Promise<Adapter | null>): Promise<Adapter | null> {
  try {
    const adapter = await request();
    if (!adapter) return null;
    // Chrome before 127 has no `info`, and before 136 tells of a software adapter outside it.
    const { description = "", isFallbackAdapter = adapter.isFallbackAdapter ?? false } = adapter.info ?? {};
    const requestDevice = adapter.requestDevice.bind(adapter);
    return Object.defineProperties(adapter, {
      info: { value: { description, isFallbackAdapter, subgroupMinSize: 4, subgroupMaxSize: 128 } },
      // wgpu names every limit that it knows, and a browser refuses any that it does not. The defaults are all we need.
      requestDevice: { value: async () => guarded(await requestDevice()) },
    });
  } catch {
    return null;
  }
}
