// TypeScript types an object's keys as plain strings, since at run time it may have more than its type lists.
// These keep the key's type. Use them only for tables that are written out in the source, which have no others.

export const keysOf = <Key extends string>(table: Partial<Record<Key, unknown>>) => Object.keys(table) as Key[];

export const entriesOf = <Key extends string, Item>(table: Partial<Record<Key, Item>>) =>
  Object.entries(table) as [Key, Item][];
