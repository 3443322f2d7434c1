// The panels that only a table needs, which are downloaded together.
export { table } from "./table.ts";
export { shippedFeatures, tableFeatures } from "./table-features.ts";
