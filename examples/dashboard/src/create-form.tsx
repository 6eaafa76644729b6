import { zodResolver } from "@hookform/resolvers/zod";
import { useForm } from "react-hook-form";

import { useCluster } from "./cluster.js";
import { explainFailure, plainCause } from "./explain.js";
import { Field } from "./field.js";
import { ApiError } from "./gen/client.js";
import { Vm, type VmSpec } from "./gen/vm.example.com/v1.js";
import { VmSchema, VmSpecSchema } from "./gen/vm.example.com/v1.zod.js";
import { issuesOf } from "./gen/zod-errors.js";

const fields = ["metadata.name", "spec.image", "spec.cpu"] as const;
// A record, so that an image which the CRD gains or loses stops the build.
const images: Record<VmSpec["image"], string> = { alpine: "Alpine", debian: "Debian", fedora: "Fedora" };
const blank: Vm = { apiVersion: Vm.apiVersion, kind: Vm.kind, metadata: { name: "" }, spec: { image: "debian", cpu: 1 } };

export function CreateForm() {
  const { vms, notices } = useCluster();
  const { register, handleSubmit, getValues, setValue, setError, formState } = useForm({
    resolver: zodResolver(VmSchema),
    defaultValues: blank,
  });
  const { errors, isSubmitting } = formState;

  async function create(vm: Vm) {
    const name = vm.metadata.name ?? "";
    // By the time that the server answers, the user may be typing the next machine.
    const stillInForm = () => getValues("metadata.name") === name;
    notices.dismiss(name);
    try {
      await vms.create(vm);
      if (stillInForm()) setValue("metadata.name", "");
    } catch (error) {
      const causes = stillInForm() ? causesByField(error, vm) : [];
      for (const { field, message } of causes) setError(field, { message });
      if (causes.length === 0) notices.show({ topic: name, level: "error", text: explainFailure("create", name, error) });
    }
  }

  return (
    <form id="create" className="card" aria-label="New machine" noValidate onSubmit={handleSubmit(create)}>
      <h2>New machine</h2>
      <Field label="Name" help="Lower-case letters, digits and dashes." error={errors.metadata?.name?.message}>
        {(attributes) => <input {...attributes} {...register("metadata.name")} autoComplete="off" autoCapitalize="none" />}
      </Field>
      <Field label="Image" help={VmSpecSchema.shape.image.description} error={errors.spec?.image?.message}>
        {(attributes) => (
          <select {...attributes} {...register("spec.image", { deps: "spec.cpu" })}>
            {Object.entries(images).map(([value, label]) => <option key={value} value={value}>{label}</option>)}
          </select>
        )}
      </Field>
      <Field label="Cores" help={VmSpecSchema.shape.cpu.description} error={errors.spec?.cpu?.message}>
        {(attributes) => <input {...attributes} {...register("spec.cpu", { valueAsNumber: true })} type="number" />}
      </Field>
      <button className="primary" disabled={isSubmitting}>{isSubmitting ? "Creating…" : "Create"}</button>
    </form>
  );
}

/** Finds what the server said of the form's fields. It knows what the schema cannot: names in use, and most CEL rules. */
function causesByField(error: unknown, sent: Vm): { field: (typeof fields)[number]; message: string }[] {
  if (error instanceof ApiError && error.reason === "AlreadyExists") return [{ field: "metadata.name", message: "This name is taken." }];
  return issuesOf(error, sent).flatMap(({ path, message }) => {
    const field = fields.find((field) => field === path.join("."));
    return field ? [{ field, message: plainCause(message) }] : [];
  });
}
