import assert from "node:assert/strict";
import { zodResolver } from "@hookform/resolvers/zod";
import { createFormControl } from "react-hook-form";
import * as z from "zod";
import type { Booking, BookingSpec } from "./gen/example.com/v1.js";
import { BookingSchema, BookingSpecSchema } from "./gen/example.com/v1.zod.js";
import { issuesOf } from "./gen/zod-errors.js";

/** Submits a form with inputs that give undefined when blank. It returns the manifest, or the errors. */
async function submit(inputs: Record<string, string>) {
  const form = createFormControl<Booking>({
    resolver: zodResolver(BookingSchema),
    defaultValues: { apiVersion: "example.com/v1", kind: "Booking" },
  });
  form.subscribe({ formState: { errors: true }, callback: () => undefined });
  for (const [name, text] of Object.entries(inputs)) {
    form.register(name as "spec.guest");
    form.setValue(name as "spec.guest", (text || undefined) as string);
  }
  let sent: Booking | undefined;
  await form.handleSubmit((booking) => (sent = booking))();
  return { sent, errorAt: (name: "metadata.name" | "spec.guest") => form.getFieldState(name).error?.message };
}

const blank = await submit({ "metadata.name": "a", "spec.guest": "", "spec.company": "b", "spec.luggage.bag": "", "spec.meal.fish": "cod", "spec.meal.meat": "" });
assert.deepEqual(blank.sent?.spec, { company: "b", luggage: {}, meal: { fish: "cod" } });
const wrong = await submit({ "metadata.name": "", "spec.guest": "Mr X" });
assert.equal(wrong.errorAt("metadata.name"), "Enter a name");
assert.equal(wrong.errorAt("spec.guest"), 'Use lower-case letters, digits and "-", with a letter or digit at each end');

function problems(schema: z.ZodType, value: unknown): string[] {
  return (schema.safeParse(value).error?.issues ?? []).map(({ path, message }) => `${path.join(".")}: ${message}`);
}

// Blanks pass in a part of a schema too.
assert.deepEqual(problems(BookingSpecSchema.shape.guest, undefined), []);
assert.deepEqual(BookingSpecSchema.pick({ guest: true }).parse({ guest: undefined }), {});
export const spec: BookingSpec = BookingSpecSchema.parse({});

// A rule has its own message and path, and no second one beside it.
assert.deepEqual(problems(BookingSpecSchema, { payment: {}, meal: {} }), ["meal: Choose one dish", "payment.card: A card is needed"]);
assert.deepEqual(problems(BookingSpecSchema, { payment: { type: "Cash", card: "1" } }), [
  "payment: failed rule: self.type in ['Card', 'Deposit'] || !has(self.card)",
]);
const both = { guest: "a", company: "b" };
assert.deepEqual(problems(BookingSpecSchema.pick({ guest: true, company: true }), both), [": Name a guest or a company"]);
assert.equal(problems(BookingSpecSchema, { ...both, nights: "many" }).length, 2, "an unrelated mistake does not hide a rule");
assert.deepEqual(problems(BookingSpecSchema, { luggage: { bag: "512MB" } }), ["luggage.bag: Enter a quantity, such as 500m, 2 or 512Mi"]);

assert.equal(BookingSchema.description, "A room for a while.");
assert.equal(BookingSpecSchema.shape.guest.description, "Who stays.");
assert.deepEqual(BookingSpecSchema.shape.nights.meta(), { default: 1 });
assert.match(JSON.stringify(z.toJSONSchema(BookingSchema)), /"description":"Who stays\."/);

const pathOf = (field: string, sent?: unknown) => issuesOf({ status: { details: { causes: [{ field }] } } }, sent)[0].path;
assert.deepEqual(pathOf("spec.rules[10].limits[example.com/gpu].max"), ["spec", "rules", 10, "limits", "example.com/gpu", "max"]);
assert.deepEqual(pathOf("data[0]", { data: { 0: "" } }), ["data", "0"]);
assert.deepEqual(pathOf("<nil>"), []);
assert.deepEqual(issuesOf(new Error("no server")), []);
