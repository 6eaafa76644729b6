/** With `--precise`, this makes the fields that have a default present. */
export type WithDefaults<T> = T;
