// Compiled against any output: whatever a kind looks like, a whole manifest can be created, patched in and applied.
import type { ApplyConfiguration, Draft, MergePatch, Stored } from "./gen/client.js";
import type { ResourceMap } from "./gen/index.js";

type Fits<T, Target> = [T] extends [Target] ? true : false;
type Writable<T> = Fits<T, Draft<T>> | Fits<Stored<T>, Draft<T>> | Fits<T, MergePatch<T>> | Fits<T, ApplyConfiguration<T>>;

declare const unwritable: { [K in keyof ResourceMap]: false extends Writable<ResourceMap[K]> ? K : never }[keyof ResourceMap];
export const none: never = unwritable;
