// A record that several tabs may show and change at once. Each follows the others, and none overwrites what it has not seen.
import type { Records } from "./records.ts";
import { type Key, storage } from "./storage.ts";

/** That a record has been stored, or that those with such keys have been erased. */
type News = { stored: Key } | { erased: RegExp };

interface Follower {
  key?: Key;
  refresh(): Promise<void>;
  erased(): void;
}

/** They are held weakly, so that a lesson that has been left can be freed. */
const followers = new Set<WeakRef<Follower>>();
let channel: BroadcastChannel | undefined;
let isListening = false;

function following(): Follower[] {
  for (const follower of followers) if (!follower.deref()) followers.delete(follower);
  return [...followers].flatMap((follower) => follower.deref() ?? []);
}

const refresh = (key?: Key) =>
  Promise.all(following().map((follower) => (!key || follower.key === key) && follower.refresh()));

async function hear(news: News): Promise<void> {
  if ("erased" in news) {
    for (const key of storage.inMemory.keys()) if (news.erased.test(key)) storage.inMemory.delete(key);
    await refresh();
    for (const follower of following()) follower.erased();
  } else {
    storage.inMemory.delete(news.stored);
    // A tab that is not in use catches up when it takes the focus, and not at every key pressed in another.
    if (document.hasFocus()) await refresh(news.stored);
  }
}

function listen(): void {
  isListening = true;
  addEventListener("focus", () => refresh());
  addEventListener("pageshow", () => refresh());
  try {
    channel = new BroadcastChannel("hidden-bits");
    channel.onmessage = ({ data }) => hear(data);
  } catch {
    // Firefox refuses a channel where it refuses storage, and then the tabs have nothing to share.
  }
}

/** Has every tab, and this one too, drop what it holds of records that have been erased. */
export function announceErasure(erased: RegExp): Promise<void> {
  channel?.postMessage({ erased } satisfies News);
  return hear({ erased });
}

/** Changes a record that nothing here need be showing, and tells those who are. */
export async function updateShared<K extends Key>(
  key: K,
  change: (record?: Records[K]) => Records[K] | undefined,
): Promise<void> {
  const record = new SharedRecord(key);
  await record.ready;
  await record.update(change);
}

interface Listeners {
  /** Called when the value has been changed from elsewhere, or when the browser stops or starts storing it. */
  changed?(): void;
  /** Called when a student's work has been erased, in any tab. */
  erased?(): void;
}

export class SharedRecord<K extends Key> implements Follower {
  /** Without a key, nothing is stored. */
  readonly key: K | undefined;
  value: Records[K] | undefined;
  /** False if the browser has refused the value, which then lasts only as long as the page. */
  isStored = true;
  readonly ready: Promise<void>;
  listeners: Listeners;
  /** As JSON, the value that was last read and those written since. Anything else in storage is another tab's work. */
  #seen = new Set<string | undefined>([undefined]);
  #writes = 0;
  #writing: Promise<void> | undefined;

  constructor(key: K | undefined, listeners: Listeners = {}) {
    this.key = key;
    this.listeners = listeners;
    if (key && !isListening) listen();
    if (key) followers.add(new WeakRef(this));
    this.ready = this.refresh();
  }

  erased(): void {
    this.listeners.erased?.();
  }

  #settle(key: K, value: Records[K] | undefined): void {
    const [json, isStored] = [JSON.stringify(value), !storage.inMemory.has(key)];
    this.#seen = new Set([json]);
    if (json === JSON.stringify(this.value) && isStored === this.isStored) return;
    [this.value, this.isStored] = [value, isStored];
    this.listeners.changed?.();
  }

  async refresh(): Promise<void> {
    const [{ key }, writes] = [this, this.#writes];
    if (!key) return;
    await this.#writing;
    const value = await storage.get(key);
    if (writes === this.#writes) this.#settle(key, value);
  }

  /** Applies a change to the value here at once, and then to whatever is stored. */
  update(change: (record?: Records[K]) => Records[K] | undefined): Promise<void> {
    const [{ key }, write] = [this, ++this.#writes];
    const own = change(this.value);
    this.value = own;
    this.#seen.add(JSON.stringify(own));
    if (!key) return Promise.resolve();
    let stored = own;
    const apply = (record?: Records[K]) => {
      stored = change(record);
      return stored;
    };
    this.#writing = storage.update(key, apply).then((isStored) => {
      if (isStored) channel?.postMessage({ stored: key } satisfies News);
      if (write !== this.#writes) return;
      if (!isStored && stored) storage.setInMemory(key, stored);
      if (!isStored && !stored) storage.inMemory.delete(key);
      this.#settle(key, stored);
    });
    return this.#writing.then(async () => void (await refresh(key)));
  }

  /** Replaces the value, unless another tab has changed it meanwhile. Then that tab's value is shown here too. */
  set(value: Records[K]): Promise<void> {
    return this.update((record) => (this.#seen.has(JSON.stringify(record)) ? value : record));
  }
}
