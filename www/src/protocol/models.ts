// The types that depend on which models there are. All are derived from the package, so a new model needs no edit here.
import type { AnyModel, ModelName } from "hidden-bits";

export type { AnyModel, ModelName };

/** The report that any model gives of a step. */
export type AnyStep = ReturnType<AnyModel["status"]>;

/** The keys that any member of a union has. Plain `keyof` gives only those that all of them have. */
export type KeyOfAny<Union> = Union extends unknown ? keyof Union : never;

/** One object type with the keys of every member of a union. A key allows whatever any member allows for it. */
type Merged<Union> = { [Key in KeyOfAny<Union>]: Extract<Union, Record<Key, unknown>>[Key] };

/** The site has a `noise` of its own, which flips cells. So it calls the package's setting of that name `noiseModel`. */
export type OnSite<Settings> = {
  [Name in keyof Settings as Name extends "noise" ? "noiseModel" : Name]: Settings[Name];
};

/** The settings of all the models together. */
export type ModelSettings = OnSite<Merged<AnyModel["settings"]>>;
