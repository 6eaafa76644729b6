// Kubernetes' dialect of JSONPath, as far as a printer column can use it.

/** Leads from one value to those that a part of a path selects in it. */
type Step = (value: unknown) => unknown[];

/** Thrown where the server gives up on a path, and leaves the cell empty. */
export class JsonPathError extends Error {}

const syntax =
  /[ @$]|(?<descend>\.(?=\.\w)|\.\.)|\.(?<field>(?:\\.|[^\s.,[\]$@{}])*)|\[\?\((?<filter>(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^"')])*)\)\]|\[(?<brackets>[^\]]*)\]|(?<stray>[^])/g;

/** The values at a path, in order. */
export function select(path: string, root: unknown): unknown[] {
  let values = [root];
  for (const { groups = {} } of path.matchAll(syntax)) {
    const { descend, field, filter, brackets, stray } = groups;
    if (stray) throw new JsonPathError(`unexpected ${stray} in ${path}`);
    if (descend) values = values.flatMap(containersIn);
    else if (field !== undefined) values = values.flatMap(field === "*" ? childrenOf : member(field.replace(/\\/g, "")));
    else if (filter !== undefined) values = values.flatMap((list) => asList(list).filter((item) => matches(filter, item)));
    else if (brackets !== undefined) values = union(brackets, values);
  }
  return values;
}

function member(name: string): Step {
  return (value) => (isObject(value) && Object.keys(value).includes(name) && value[name] !== undefined ? [value[name]] : []);
}

function childrenOf(value: unknown): unknown[] {
  return value && typeof value === "object" ? Object.values(value) : [];
}

function containersIn(value: unknown): unknown[] {
  const children = childrenOf(value);
  return children.length > 0 ? [value, ...children.flatMap(containersIn)] : [];
}

function union(selectors: string, values: unknown[]): unknown[] {
  return selectors.split(",").flatMap((part) => {
    const selector = part.trim();
    // Even in quotes, a dot that is not escaped starts another field.
    const quoted = /^'([^']*)'$/.exec(selector);
    return values.flatMap(quoted ? (value) => select(`.${quoted[1]}`, value) : slice(selector === "*" ? ":" : selector));
  });
}

function slice(selector: string): Step {
  if (!/^(-?\d+)?(:(-?\d+)?(:0*[1-9]\d*|:)?)?$/.test(selector)) throw new JsonPathError(`invalid index ${selector}`);
  const [first, last, step] = selector.split(":");
  return (value) => {
    if (value === null) return [];
    const list = asList(value);
    const position = (index: number) => (index < 0 ? index + list.length : index);
    const start = position(Number(first));
    const end = last === undefined ? start + 1 : last ? position(Number(last)) : list.length;
    if (start !== end && (start < 0 || start > end || end > list.length)) throw new JsonPathError(`${selector} is out of bounds`);
    return list.slice(start, end).filter((_, index) => index % Number(step || 1) === 0);
  };
}

function matches(filter: string, item: unknown): boolean {
  const [, leftText, operator, rightText] = /^([^!<>=]+)([!<>=]+)(.+)$/.exec(filter) ?? [];
  if (!leftText || !operator || !rightText) return select(filter, item).length > 0;
  const left = operand(leftText.trim(), item);
  const right = operand(rightText.trim(), item);
  return left !== undefined && right !== undefined && compare(left, operator, right);
}

function operand(text: string, item: unknown): unknown {
  if (/^(".*"|'.*')$/.test(text)) return text.slice(1, -1).replace(/\\(["'\\])/g, "$1");
  if (/^[+-]?\d[\d.]*$/.test(text)) return Number(text);
  if (text === "true" || text === "false") return text === "true";
  const values = select(text, item);
  if (values.length > 1) throw new JsonPathError(`${text} has several values`);
  return values[0];
}

function compare(left: unknown, operator: string, right: unknown): boolean {
  // The server compares only scalars of one Go type, so not even an integer with a fraction.
  if (typeof left === typeof right && typeof left !== "object" && Number.isInteger(left) === Number.isInteger(right)) {
    if (operator === "==") return left === right;
    if (operator === "!=") return left !== right;
    if (typeof left !== "boolean" && /^[<>]=?$/.test(operator)) {
      const isLess = (left as string | number) < (right as string | number);
      return left === right ? operator.endsWith("=") : isLess === operator.startsWith("<");
    }
  }
  throw new JsonPathError(`cannot compare these values with ${operator}`);
}

function asList(value: unknown): unknown[] {
  if (!Array.isArray(value)) throw new JsonPathError("not a list");
  return value;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
