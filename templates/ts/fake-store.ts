import { notFaked, Refusal } from "./fake-status.js";
import type { ObjectMeta, Resource } from "./meta.js";

/** A stored object. It is never changed in place. */
export interface Item {
  apiVersion: string;
  kind: string;
  metadata: ObjectMeta;
  [field: string]: unknown;
}

export interface Change {
  version: number;
  collection: string;
  key: string;
  before: Item | undefined;
  after: Item | undefined;
}

/** All versions of a kind share their objects. */
export function collectionOf({ group, plural }: Resource): string {
  return `${group}/${plural}`;
}

export function keyOf({ namespace = "", name = "" }: { namespace?: string | undefined; name?: string | undefined }): string {
  return `${namespace}/${name}`;
}

/** Only the cluster knows how it converts a kind, so an object is served in the version in which it was written. */
export function inVersion(resource: Resource, item: Item): Item {
  if (item.apiVersion !== resource.apiVersion) throw notFaked(`converting ${item.kind} "${item.metadata.name}" from ${item.apiVersion} to ${resource.apiVersion}`);
  return item;
}

/** The objects and their history, as etcd holds them. */
export class Store {
  version = 1;
  readonly listeners = new Set<(change: Change) => void>();
  private readonly collections = new Map<string, Map<string, Item>>();
  private history: Change[] = [];
  private serial = 0;

  /** A number that no call gave before. Names and uids come from it, so every run of a test gets the same. */
  nextSerial(): number {
    return ++this.serial;
  }

  get(resource: Resource, key: string): Item | undefined {
    return this.collections.get(collectionOf(resource))?.get(key);
  }

  /** The objects as they were at a version, in the order of their keys. */
  list(resource: Resource, version = this.version): Item[] {
    const collection = collectionOf(resource);
    const items = new Map<string, Item | undefined>(this.collections.get(collection));
    for (const change of this.changesSince(version).reverse()) {
      if (change.collection === collection) items.set(change.key, change.before);
    }
    return [...items.keys()].sort().flatMap((key): Item | Item[] => items.get(key) ?? []);
  }

  changesSince(version: number): Change[] {
    const oldest = this.version - this.history.length;
    if (version < oldest) throw new Refusal(410, "Expired", `too old resource version: ${version} (${oldest})`);
    return this.history.slice(version - oldest);
  }

  /** Stores an object, and returns it with its new version. */
  put(resource: Resource, item: Item): Item {
    const stored = atVersion(item, this.version + 1);
    this.record(resource, keyOf(item.metadata), stored);
    return stored;
  }

  remove(resource: Resource, item: Item): void {
    this.record(resource, keyOf(item.metadata), undefined);
  }

  /** Moves on to a new version, and forgets all before it. */
  compact(): void {
    this.version++;
    this.history = [];
  }

  private record(resource: Resource, key: string, after: Item | undefined): void {
    const collection = collectionOf(resource);
    const items = this.collections.get(collection) ?? new Map<string, Item>();
    this.version++;
    const change = { version: this.version, collection, key, before: items.get(key), after };
    if (after) items.set(key, after);
    else items.delete(key);
    this.collections.set(collection, items);
    this.history.push(change);
    this.listeners.forEach((listener) => listener(change));
  }
}

export function atVersion(item: Item, version: number): Item {
  return { ...item, metadata: { ...item.metadata, resourceVersion: String(version) } };
}
