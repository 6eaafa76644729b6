import * as z from "zod";

const labelPattern = /^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?$/;
const subdomainPattern = /^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?(?:\.[a-z0-9](?:[-a-z0-9]*[a-z0-9])?)*$/;
const wordPattern = /^[A-Za-z0-9](?:[-\w.]*[A-Za-z0-9])?$/;

/** Says what is wrong with a name, if anything is. */
export type NameRule = (name: string) => string | undefined;

export function dnsLabel(name: string): string | undefined {
  if (!labelPattern.test(name)) return 'Use lower-case letters, digits and "-", with a letter or digit at each end';
  return tooLong(name, 63);
}

export function dnsSubdomain(name: string): string | undefined {
  if (!subdomainPattern.test(name)) return 'Use lower-case letters, digits, "-" and ".", with a letter or digit at each end and around each "."';
  return tooLong(name, 253);
}

/** Only a server with the feature gate RelaxedServiceNameValidation takes a digit at the start. */
export function serviceName(name: string): string | undefined {
  return dnsLabel(name) ?? (/^\d/.test(name) ? "Start with a letter" : undefined);
}

/** A CronJob adds 11 characters to name its Jobs. */
export function cronJobName(name: string): string | undefined {
  return dnsSubdomain(name) ?? tooLong(name, 52);
}

export function pathSegment(name: string): string | undefined {
  if (name === "." || name === "..") return `A name cannot be "${name}"`;
  return /[/%]/.test(name) ? 'A name cannot contain "/" or "%"' : undefined;
}

function tooLong(text: string, most: number): string | undefined {
  return text.length > most ? `Use at most ${most} characters` : undefined;
}

function labelValue(text: string): string | undefined {
  if (!wordPattern.test(text)) return 'Use letters, digits, "-", "_" and ".", with a letter or digit at each end';
  return tooLong(text, 63);
}

/** The form of a label's key: `name` or `example.com/name`. */
function qualifiedName(key: string): string | undefined {
  const slash = key.indexOf("/");
  const inPrefix = slash < 0 ? undefined : dnsSubdomain(key.slice(0, slash));
  if (inPrefix) return `Invalid prefix before "/". ${inPrefix}`;
  const inName = labelValue(key.slice(slash + 1));
  return inName && `Invalid key. ${inName}`;
}

/** The server checks the prefix, and then the name that it makes from it. */
function namePrefix(prefix: string, rule: NameRule): string | undefined {
  return rule === pathSegment ? rule(`${prefix}xxxxx`) : rule(prefix.replace(/.-$/, "a"));
}

type Texts = { [key: string]: string };

interface Metadata {
  name?: string;
  generateName?: string;
  namespace?: string;
  labels?: Texts;
  annotations?: Texts;
  finalizers?: string[];
}

type Report = (message: string | undefined, ...path: (string | number)[]) => void;

function check<T>(inspect: (value: T, report: Report) => void): z.core.$ZodCheck<T> {
  return z.superRefine((value, context) => {
    inspect(value, (message, ...path) => {
      if (message) context.addIssue({ code: "custom", message, path });
    });
  });
}

/** Checks the metadata of a manifest. The server ignores the namespace of a cluster-scoped one. */
export function metadata(rule: NameRule, scope: "Namespaced" | "Cluster"): z.core.$ZodCheck<Metadata> {
  return check((value, report) => {
    const { name, generateName } = value;
    if (!name && !generateName) {
      report("Enter a name", "name");
    } else if (!name && generateName && !namePrefix(generateName, rule)) {
      report(rule(`${generateName.slice(0, 58)}xxxxx`), "generateName");
    }
    inspectMetadata(scope === "Cluster" ? { ...value, namespace: "" } : value, rule, report);
  });
}

/** Checks metadata that needs no name, such as that of a resource inside a custom one. */
export function metadataWithOptionalName(rule: NameRule): z.core.$ZodCheck<Metadata> {
  return check((value, report) => inspectMetadata(value, rule, report));
}

/** Checks the metadata of a pod template, whose name the server ignores. */
export function templateMetadata(): z.core.$ZodCheck<Metadata> {
  return check(inspectLabelsAndAnnotations);
}

export function labels(): z.core.$ZodCheck<Texts> {
  return check(inspectLabels);
}

export function name(rule: NameRule): z.core.$ZodCheck<string> {
  return check((value, report) => report(rule(value)));
}

function inspectMetadata(value: Metadata, rule: NameRule, report: Report): void {
  if (value.name) report(rule(value.name), "name");
  if (value.generateName) report(namePrefix(value.generateName, rule), "generateName");
  if (value.namespace) report(dnsLabel(value.namespace), "namespace");
  value.finalizers?.forEach((finalizer, index) => report(qualifiedName(finalizer), "finalizers", index));
  inspectLabelsAndAnnotations(value, report);
}

function inspectLabelsAndAnnotations({ labels = {}, annotations = {} }: Metadata, report: Report): void {
  inspectLabels(labels, (message, ...path) => report(message, "labels", ...path));
  for (const key of Object.keys(annotations)) {
    report(qualifiedName(key.toLowerCase()), "annotations", key);
  }
  if (byteLength(Object.entries(annotations).flat().join("")) > 256 * 1024) {
    report("The annotations may hold at most 256 KiB", "annotations");
  }
}

function inspectLabels(labels: Texts, report: Report): void {
  for (const [key, value] of Object.entries(labels)) {
    report(qualifiedName(key) ?? (value && labelValue(value)), key);
  }
}

/** The length in UTF-8. TextEncoder is not used, since its type needs the DOM's or Node's library. */
function byteLength(text: string): number {
  let bytes = 0;
  for (const character of text) {
    const code = character.codePointAt(0) ?? 0;
    bytes += code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
  }
  return bytes;
}

/** A quantity in a built-in kind. A CRD states a pattern instead. */
export function quantity(): z.ZodUnion<[z.ZodNumber, z.ZodString]> {
  const pattern = /^ *(?=\S)[+-]?\d*(?:\.\d*)?(?:[KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)? *$/;
  return z.union([z.number(), z.string().regex(pattern, "Enter a quantity, such as 500m, 2 or 512Mi")]);
}

const goDurationPattern = /^[+-]?(?:0|(?:(?:\d+\.?\d*|\.\d+)(?:ns|us|µs|μs|ms|s|m|h))+)$/;
const durationMessage = "Enter a duration, such as 30s or 1h30m";

/** A duration in a built-in kind. */
export function goDuration(): z.ZodString {
  return z.string().regex(goDurationPattern, durationMessage);
}

/** The format `duration`: Go's form, or any text that has a number and a unit in it, such as "3 days". */
export function duration(): z.ZodString {
  const spelt = /\d[\t\n\f\r ]*(?:(?:ns|us|µs|ms|s|m|h|hr|d|w|wk)(?![a-zµ])|nano|micro|milli|sec|min|hour|day|week)/i;
  return z.string().refine((text) => goDurationPattern.test(text) || spelt.test(text), durationMessage);
}

/** The format `date-time`, which the server reads in either case. */
export function dateTime(): z.ZodString {
  const day = z.iso.date();
  const time = /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:.\d+)?(?:z|[+-]\d\d:\d\d)$/;
  const isValid = (text: string): boolean => {
    const [before, after = ""] = text.toLowerCase().split("t");
    return day.safeParse(before).success && time.test(after);
  };
  return z.string().refine(isValid, "Enter a date and time, such as 2030-01-31T09:00:00Z").meta({ format: "date-time" });
}
