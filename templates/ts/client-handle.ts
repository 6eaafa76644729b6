// The functions that are imported one by one reach a client's inner parts through these keys, so a bundle holds only those it uses.

/** Leads from a client to its `Connection`. */
export const connectionKey = Symbol();

/** Leads from the calls on a resource to their `Collection`. */
export const collectionKey = Symbol();
