// An answer that is a JSON object, as a row of a table.
import type { Node } from 'jsonc-parser';
import { treeOf } from './structured.ts';

export type FieldValue = null | boolean | number | string | FieldValue[] | { [key: string]: FieldValue };

/** A list, since an object would reorder names such as `2024`. */
export type Fields = [name: string, value: FieldValue][];

export interface SchemaField {
  name: string;
  title?: string;
}

const entriesOf = (node: Node): [string, Node][] =>
  (node.children ?? []).flatMap(({ children: [key, value] = [] }) =>
    key && value ? [[String(key.value), value]] : [],
  );

function valueOf(node: Node, text: string): FieldValue {
  if (node.type === 'array') return (node.children ?? []).map((item) => valueOf(item, text));
  if (node.type === 'object')
    return Object.fromEntries(entriesOf(node).map(([key, inner]) => [key, valueOf(inner, text)]));
  const written = text.slice(node.offset, node.offset + node.length);
  // An account number too long for a double stays as it was written.
  const losesDigits = node.type === 'number' && (/^-?\d{16,}$/.test(written) || !Number.isFinite(node.value));
  return losesDigits ? written : (node.value as FieldValue);
}

/** Each field's value, with where the answer spells it. An inner object's are named as `buyer.name`. */
export function placedFields(
  answer: string,
): { name: string; value: FieldValue; start: number; end: number }[] | undefined {
  const tree = treeOf(answer);
  if (tree?.type !== 'object') return undefined;
  const leaves = new Map<string, Node>();
  function gather(object: Node, prefix: string): void {
    for (const [key, node] of new Map(entriesOf(object))) {
      if (node.type === 'object') gather(node, `${prefix}${key}.`);
      else leaves.set(freeName(prefix + key || '""', leaves), node);
    }
  }
  gather(tree, '');
  return Array.from(leaves, ([name, node]) => ({
    name,
    value: valueOf(node, answer),
    start: node.offset,
    end: node.offset + node.length,
  }));
}

/** Undefined unless the answer is a JSON object. */
export const fieldsOf = (answer: string): Fields | undefined =>
  placedFields(answer)?.map(({ name, value }) => [name, value]);

export function freeName(wanted: string, taken: { has(name: string): boolean }): string {
  let name = wanted;
  for (let copy = 2; taken.has(name); copy++) name = `${wanted} (${copy})`;
  return name;
}

type Schema = Record<string, unknown>;
const asSchema = (value: unknown): Schema => (typeof value === 'object' && value ? (value as Schema) : {});

/** The fields that a JSON Schema names, in its order. */
export function fieldsOfSchema(root: unknown): SchemaField[] {
  const follow = (pointer: string): Schema =>
    pointer
      .split('/')
      .slice(1)
      .reduce((inner, key) => asSchema(inner[key]), asSchema(root));

  /** `followed` holds the references on the way here, since a schema may refer to itself. */
  function fieldsIn(schema: Schema, prefix: string, followed: readonly string[]): SchemaField[] {
    const { $ref, properties, allOf, anyOf, oneOf } = schema;
    const referred =
      typeof $ref === 'string' && !followed.includes($ref) && followed.length < 6
        ? fieldsIn(follow($ref), prefix, [...followed, $ref])
        : [];
    const joined = [allOf, anyOf, oneOf]
      .flat()
      .flatMap((part) => (part ? fieldsIn(asSchema(part), prefix, followed) : []));
    const own = Object.entries(asSchema(properties)).flatMap(([key, property]) => {
      const inner = fieldsIn(asSchema(property), `${prefix}${key}.`, followed);
      const { title } = asSchema(property);
      if (inner.length > 0) return inner;
      return { name: prefix + key, ...(typeof title === 'string' && !prefix && { title }) };
    });
    return [...referred, ...joined, ...own];
  }
  return distinct(fieldsIn(asSchema(root), '', []));
}

export const distinct = (fields: readonly SchemaField[]): SchemaField[] => [
  ...new Map(fields.map((field) => [field.name, field])).values(),
];

/** A table's columns: the schema's fields, then any others as they come. */
export function columnsOf(promised: readonly SchemaField[], rows: Iterable<Fields>): SchemaField[] {
  const columns = new Map(promised.map((field) => [field.name, field]));
  const filled = new Set<string>();
  for (const fields of rows)
    for (const [name, value] of fields) {
      if (!columns.has(name)) columns.set(name, { name });
      if (value !== null) filled.add(name);
    }
  // An object that one answer left null has its columns already.
  const all = [...columns.values()];
  return all.filter(
    ({ name }) => filled.has(name) || !all.some((other) => other.name.startsWith(`${name}.`)),
  );
}

/** A value for people to read, with a list's items a line each. */
export function valueText(value: FieldValue | undefined): string {
  if (value === null || value === undefined) return '';
  if (typeof value !== 'object') return String(value);
  if (Array.isArray(value)) return value.map(valueText).join('\n');
  return Object.entries(value)
    .map(([key, inner]) => `${key}: ${valueText(inner)}`)
    .join('; ');
}

/** The name of the one value of an answer that has no fields. */
export const wholeAnswer = '';

/** A row's values, with the user's corrections in place of the model's. */
export function valuesOf(row: {
  answer: string | null;
  fields: Fields | null;
  corrected: Fields;
}): Map<string, FieldValue> {
  const given: Fields = row.fields ?? (row.answer === null ? [] : [[wholeAnswer, row.answer]]);
  return new Map([...given, ...row.corrected]);
}
