// Python's `str.format` with named values.
import { isJsonObject, own, type Json, type JsonObject } from '../../chain/json.ts';
import { message } from '../../messages/index.ts';
import { excerpt, faultOf, LeftOut, PythonError } from './errors.ts';
import { applyFormatSpec, parseFormatSpec } from './format-spec.ts';
import { pythonRepr, pythonText } from './text.ts';

/** A field names a value that the template is not given. */
export class UnknownName extends PythonError {
  readonly field: string;

  constructor(field: string, names: readonly string[]) {
    const offered = names.map((name) => `{${name}}`).join(', ') || message('format-none-offered');
    super(message('format-no-value', { field: `{${field}}`, offered }));
    this.field = field;
  }
}

interface Field {
  source: string;
  name: string;
  /** The lookups after the name, as written. */
  path: string;
  conversion: string | undefined;
  spec: string;
}

const fieldHead = /\{([^{}:![.]*)(?=[.[:!}])((?:\[[^\]]*\]|[^{}:![])*)(?:!(.))?(?=[:}])/suy;

const strayBrace = (template: string, start: number): PythonError =>
  new PythonError(message('format-stray-brace'), excerpt(template, start));

function readField(template: string, start: number): Field {
  fieldHead.lastIndex = start;
  const [head, name = '', path = '', conversion] = fieldHead.exec(template) ?? [];
  if (head === undefined) throw strayBrace(template, start);
  let end = start + head.length;
  for (let depth = 1; depth > 0; end++) {
    if (end === template.length) throw strayBrace(template, start);
    depth += Number(template[end] === '{') - Number(template[end] === '}');
  }
  const spec = template.slice(start + head.length + 1, end - 1);
  return { source: template.slice(start, end), name, path, conversion, spec };
}

/** Lazy, because which fault comes first, from the left, decides what a caller does. */
function* partsOf(template: string): Generator<string | Field> {
  const plain = /[^{}]+|\{\{|\}\}/y;
  for (let position = 0; position < template.length;) {
    plain.lastIndex = position;
    const text = plain.exec(template)?.[0];
    const part = text ?? readField(template, position);
    position += (typeof part === 'string' ? part : part.source).length;
    yield text === '{{' || text === '}}' ? text.charAt(0) : part;
  }
}

function lookUp(value: Json, key: string, field: Field): Json {
  let found: Json | undefined;
  if (!/^\d+$/.test(key)) found = isJsonObject(value) ? own(value, key) : undefined;
  else if (typeof value === 'string') found = Array.from(value)[Number(key)];
  else if (Array.isArray(value)) found = value[Number(key)];
  if (found === undefined) throw new PythonError(message('format-nothing-at', { key }), field.source);
  return found;
}

/** Checks all that can be checked without the value, and returns what fills the field. */
function compileField(field: Field, names: readonly string[]): (value: Json) => string {
  const { source, name, path, conversion } = field;
  if (/^\d*$/.test(name)) throw new PythonError(message('format-field-unnamed'), source);
  if (!names.includes(name)) throw new UnknownName(name, names);
  if (!/^(\[[^\]]+\])*$/.test(path)) throw new PythonError(message('format-lookup-wrong'), source);
  if (conversion === 'a') throw new LeftOut(source);
  if (!'rs'.includes(conversion ?? '')) throw new PythonError(message('format-conversion-wrong'), source);
  const keys = path ? path.slice(1, -1).split('][') : [];
  const spec = field.spec ? parseFormatSpec(field.spec) : undefined;
  return (value) => {
    const found = keys.reduce((outer, key) => lookUp(outer, key, field), value);
    const text = (): string => (conversion === 'r' ? pythonRepr(found) : pythonText(found));
    return spec ? applyFormatSpec(conversion ? text() : found, spec) : text();
  };
}

/** Fills the template from left to right, and throws at its first fault. */
export function fillTemplate(template: string, values: JsonObject): string {
  const names = Object.keys(values);
  const fill = (part: string | Field): string =>
    typeof part === 'string' ? part : compileField(part, names)(values[part.name] ?? null);
  return Array.from(partsOf(template), fill).join('');
}

/** The first fault that the template has whatever the values of these names. */
export function templateFault(template: string, names: readonly string[]): PythonError | LeftOut | undefined {
  return faultOf(() => {
    for (const part of partsOf(template)) if (typeof part !== 'string') compileField(part, names);
  });
}

/** The names of its fields, as far as it can be read. */
export function templateNames(template: string): string[] {
  const names = new Set<string>();
  faultOf(() => {
    for (const part of partsOf(template)) if (typeof part !== 'string') names.add(part.name);
  });
  return [...names];
}
