interface Typed {
  type?: string | undefined;
}

interface Conditions<C> {
  conditions?: readonly C[] | null | undefined;
}

/** An object with `status.conditions`, or a part of a status that has `conditions` of its own. */
type Holder<C> = { status?: Conditions<C> | null | undefined } | Conditions<C> | null | undefined;

/** The type of a kind's conditions, as in `ConditionOf<Deployment>`. */
export type ConditionOf<T> = T extends unknown
  ? "conditions" extends keyof T
    ? ItemOf<T["conditions"]>
    : "status" extends keyof T
      ? ConditionOf<NonNullable<T["status"]>>
      : never
  : never;

type ItemOf<List> = List extends readonly (infer Item extends Typed)[] ? Item : never;

/**
 * Finds the condition of a type.
 *
 * @example
 * const isAvailable = findCondition(deployment, "Available")?.status === "True";
 */
export function findCondition<C extends Typed>(holder: Holder<C>, type: NonNullable<C["type"]>): C | undefined;
/** Finds the condition of a type in an object of one of several kinds. */
export function findCondition<T extends Holder<Typed>>(holder: T, type: NonNullable<ConditionOf<T>["type"]>): ConditionOf<T> | undefined;
export function findCondition(holder: Holder<Typed>, type: string): Typed | undefined {
  const either: Conditions<Typed> & { status?: Conditions<Typed> | null | undefined } = holder ?? {};
  return (either.status?.conditions ?? either.conditions)?.find((condition) => condition.type === type);
}
