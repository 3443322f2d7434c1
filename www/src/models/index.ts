// The list of models on the page's side, in the order of the Model menu. The worker's list is in full-worker.ts.
import type { KeyOfAny, ModelName } from "../protocol/models.ts";
import { entriesOf, keysOf } from "../util/objects.ts";
import type { Descriptor, ModelPanel } from "./common/descriptor.ts";
import { hamming } from "./hamming/descriptor.ts";
import { hfm } from "./hfm/descriptor.ts";
import { mixture } from "./mixture/descriptor.ts";
import { rbm } from "./rbm/descriptor.ts";

const models = { hamming, hfm, mixture, rbm } satisfies Record<ModelName, Descriptor>;

export const DEFAULT_MODEL: ModelName = "hamming";

export const modelOf = ({ model }: { model: ModelName }): Descriptor => models[model];

export const modelNames = keysOf(models);

export const descriptors = modelNames.map((model) => modelOf({ model }));

type AnyDescriptor = (typeof models)[ModelName];

// The names that the descriptors declare, so that a misspelt one in a demo or a lesson does not compile.
export type ModelPanelName = KeyOfAny<AnyDescriptor["panels"]>;
export type StudyName = KeyOfAny<AnyDescriptor["studies"]>;
export type CurveName = KeyOfAny<AnyDescriptor["curveTitles"]>;

/** Every model's own panels. A name that two models share is listed once, as the first of them describes it. */
export const modelPanels = Object.values(models)
  .flatMap(({ panels }) => entriesOf<ModelPanelName, ModelPanel>(panels))
  .filter(([name], index, all) => all.findIndex(([other]) => other === name) === index)
  .map(([name, { label, role }]) => ({ name, label, role }));

export const panelsWithRole = (...roles: ModelPanel["role"][]) =>
  modelPanels.filter(({ role }) => roles.includes(role)).map(({ name }) => name);
