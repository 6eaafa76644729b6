import type { WatchSettings } from "./client-watch-types.js";

/** What the watches of one client have in common. */
export type Streams = WatchSettings;

export function createStreams(settings: WatchSettings): Streams {
  return settings;
}
