// Calls that are functions rather than methods, so that a bundle holds only those it imports.
export { columnValue } from "./client-columns.js";
export { findCondition, type ConditionOf } from "./client-conditions.js";
export * from "./client-lists.js";
export * from "./client-pods.js";
export * from "./client-raw.js";
export * from "./client-strategic.js";
export * from "./client-subresource.js";
