import { field, valueAt } from "./fake-json.js";
import type { Call } from "./fake-request.js";
import { badRequest, notFaked } from "./fake-status.js";
import type { Item } from "./fake-store.js";
import { isLabelKey, isLabelValue } from "./fake-validate.js";

type Test = (item: Item) => boolean;

/** Tells which objects a call's namespace and selectors take. */
export function selection(call: Call): Test {
  const labels = call.query.get("labelSelector")?.trim();
  const fields = call.query.get("fieldSelector")?.match(/(\\.|[^,])+/g) ?? [];
  const tests = [...(labels ? labels.split(/,(?![^()]*\))/) : []).map(labelTest), ...fields.map((term) => fieldTest(call, term))];
  return (item) => (!call.namespace || item.metadata.namespace === call.namespace) && tests.every((test) => test(item));
}

const labelTerm = /^(?:(!?)\s*([^\s!=<>()]+)|([^\s!=<>()]+)(?:\s*(==?|!=|<|>)\s*(\S*)|\s+(in|notin)\s*\(([^()]*)\)))$/;

function labelTest(term: string): Test {
  const [, not, bareKey, comparedKey, sign, value = "", word, list] = labelTerm.exec(term.trim()) ?? [];
  const key = bareKey ?? comparedKey ?? "";
  const operator = sign ?? word ?? not;
  const values = (list?.split(",") ?? [value]).map((text) => text.trim());
  const lacksNumber = (sign === "<" || sign === ">") && !/^\d+$/.test(value);
  if (!isLabelKey(key) || !values.every(isLabelValue) || lacksNumber) throw badRequest(`unable to parse requirement: ${JSON.stringify(term)}`);
  return ({ metadata }) => {
    const label = field(metadata.labels, key);
    const isListed = values.some((listed) => listed === label);
    const number = typeof label === "string" && /^\d+$/.test(label) ? Number(label) : NaN;
    switch (operator) {
      case "":
        return label !== undefined;
      case "!":
        return label === undefined;
      case "<":
        return number < Number(value);
      case ">":
        return number > Number(value);
      case "!=":
      case "notin":
        return !isListed;
      default:
        return isListed;
    }
  };
}

function fieldTest({ kind }: Call, term: string): Test {
  const [, path, operator, escaped = ""] = /^(.*?)(!=|==|=)((?:\\[\\,=]|[^\\=])*)$/.exec(term) ?? [];
  if (!path) throw badRequest(`invalid selector: can't understand '${term}'`);
  const selectable = [".metadata.name", ...(kind.resource.scope === "Namespaced" ? [".metadata.namespace"] : []), ...(kind.selectableFields ?? [])];
  if (!selectable.includes(`.${path}`)) {
    throw kind.builtIn ? notFaked(`selecting a built-in kind by ${path}`) : badRequest(`field label not supported: ${path}`);
  }
  const wanted = escaped.replace(/\\(.)/g, "$1");
  return (item) => {
    const value = valueAt(item, path) as string | number | boolean | undefined;
    return (String(value ?? "") === wanted) === (operator !== "!=");
  };
}
