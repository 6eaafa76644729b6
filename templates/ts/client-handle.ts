/**
 * Leads from a client to its `Connection`, and from the calls on a resource to their `Collection`.
 * The functions that are imported one by one go this way, so that a bundle holds only those it uses.
 */
export const handle = Symbol();
