// Named inputs come as text from a form, a flag or a table's cell. Here they get their types, and are checked.
import { createPatternPort } from '../../adapters/patterns/index.ts';
import { parseJson } from '../../chain/json-text.ts';
import { jsonEqual, own, without, type Json, type JsonObject } from '../../chain/json.ts';
import { inputSchemaOf, namedInputsOf, typedForm, type NamedInput } from '../../chain/named-inputs.ts';
import { readSchema } from '../../engine/json-schema/index.ts';
import { causeOf, RepriseError } from '../../messages/errors/index.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import { readDate } from '../../reading/dates.ts';
import { readNumber } from '../../reading/numbers.ts';
import { foldText } from '../../text/fold.ts';

const plain = (text: string): string =>
  foldText(text)
    .replace(/[\s_]+/g, ' ')
    .trim();

function jsonIn(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

/** `1,500` could mean two things, and so is no number. */
function numberIn(text: string): number | undefined {
  const exact = /^-?(0|[1-9]\d{0,14})(\.\d+)?(e[-+]?\d{1,2})?$/i.test(text);
  return exact ? Number(text) : readNumber(text, true)?.value;
}

export function booleanIn(text: string): boolean | undefined {
  if (/^(true|yes|1|да|истина)$/i.test(text)) return true;
  return /^(false|no|0|нет|ложь)$/i.test(text) ? false : undefined;
}

export function listIn(text: string): Json[] {
  const list = jsonIn(text);
  return Array.isArray(list) ? list : text.split(/[\n;]/).flatMap((item) => item.trim() || []);
}

/** Each gives undefined for a text that is not of its kind. */
const readers: Record<
  Exclude<NamedInput['kind'], 'text'>,
  (text: string, input: NamedInput) => Json | undefined
> = {
  number: numberIn,
  integer: numberIn,
  boolean: booleanIn,
  date: readDate,
  list: listIn,
  json: jsonIn,
  choice: (text, { choices }) =>
    choices.find((choice) => typedForm(choice) === text) ??
    choices.find((choice) => plain(typedForm(choice)) === plain(text)),
};

/** A text that cannot be read stays as it is, for the check to name. */
function typed(value: Json, input: NamedInput | undefined): Json {
  if (typeof value !== 'string' || !input || input.kind === 'text') return value;
  return readers[input.kind](value.trim(), input) ?? value;
}

/**
 * The run's `runtime_input`: what was given, over an earlier run's values, over the defaults. A blank text takes a value
 * away. Undefined if there are none.
 */
export function namedValuesFor(
  document: JsonObject,
  given: JsonObject = {},
  earlier: JsonObject = {},
): JsonObject | undefined {
  const inputs = new Map(namedInputsOf(document).map((input) => [input.name, input]));
  // A newer version of the chain may refuse what an older one asked for, and its form has no field to clear.
  const isClosed = inputSchemaOf(document).additionalProperties === false;
  const inherited = without(
    earlier,
    Object.keys(earlier).filter((name) => isClosed && !inputs.has(name)),
  );
  const values = { ...inherited, ...given };
  const entries = [...new Set([...inputs.keys(), ...Object.keys(values)])].flatMap((name) => {
    const [value = '', input] = [own(values, name), inputs.get(name)];
    const result = typeof value === 'string' && !value.trim() ? input?.default : typed(value, input);
    return result === undefined ? [] : [[name, result] as const];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** What the value should have been, if it is not of the input's kind. */
function kindWanted(value: Json, { kind, choices }: NamedInput): Message | undefined {
  if (kind === 'choice' && !choices.some((choice) => jsonEqual(choice, value)))
    return message('wanted-choice', { choices: choices.map(typedForm).join(', ') });
  if (kind === 'number' && typeof value !== 'number') return message('wanted-number');
  if (kind === 'integer' && !Number.isInteger(value)) return message('wanted-integer');
  if (kind === 'boolean' && typeof value !== 'boolean') return message('wanted-boolean');
  if (kind === 'date' && readDate(typedForm(value)) !== value) return message('wanted-date');
  return undefined;
}

function checkKind(input: NamedInput, value: Json | undefined): Finding | undefined {
  const about = { name: input.title, key: input.name };
  if (value === undefined) return input.required ? finding('named-input-missing', about) : undefined;
  const wanted = value !== null && kindWanted(value, input);
  return wanted
    ? finding('named-input-unreadable', { ...about, value: typedForm(value).slice(0, 60), wanted })
    : undefined;
}

async function checkRules(schema: JsonObject, values: JsonObject, inputs: NamedInput[]): Promise<Finding[]> {
  const { validate, fault } = await readSchema(without(schema, ['required']));
  if (!validate) return [finding('named-inputs-schema-invalid', { fault })];
  const patterns = createPatternPort();
  try {
    return (await validate(values, patterns, new AbortController().signal)).map((cause) => {
      const { path } = cause.params;
      const input = inputs.find(
        ({ name }) => typeof path === 'string' && `${path}.`.startsWith(`$.${name}.`),
      );
      return input
        ? { ...finding('named-input-invalid', { name: input.title, cause }), input: input.name }
        : finding('named-inputs-invalid', { cause });
    });
  } catch (error) {
    if (error instanceof RepriseError) return [finding('named-inputs-invalid', causeOf(error))];
    throw error;
  } finally {
    patterns.close();
  }
}

/** A finding about one value has its name in `input`. */
export async function checkNamedValues(document: JsonObject, values: JsonObject = {}): Promise<Finding[]> {
  const schema = inputSchemaOf(document);
  if (Object.keys(schema).length === 0) return [];
  const inputs = namedInputsOf(document);
  const ofKinds = inputs.flatMap((input) => {
    const found = checkKind(input, own(values, input.name));
    return found ? [{ ...found, input: input.name }] : [];
  });
  const ofRules = await checkRules(schema, values, inputs);
  const names = inputs.map(({ name }) => name);
  const mayBeMistyped = names.length > 0 && schema.additionalProperties === undefined;
  const unknown = mayBeMistyped ? Object.keys(without(values, names)) : [];
  return [
    ...ofKinds,
    ...ofRules.filter((found) => !ofKinds.some(({ input }) => input === found.input)),
    ...unknown.map((name) => finding('named-input-unknown', { name, names: names.join(', ') })),
  ];
}

/** By an input's name, the index of its column. */
export type InputColumns = Record<string, number>;

/**
 * The columns that are headed by an input's name or title. Throws if an input has two, or if a required one has none
 * and is not among the values `given` for all rows. Each row's own values are checked when it is planned.
 */
export function inputColumns(
  document: JsonObject,
  header: readonly string[],
  given: JsonObject = {},
): InputColumns {
  const forAll = namedValuesFor(document, given) ?? {};
  const headed = (text: string): number[] =>
    header.flatMap((heading, index) => (plain(heading) === plain(text) ? [index] : []));
  const entries = namedInputsOf(document).flatMap(({ name, title, required }) => {
    const [column, another] = headed(name).length > 0 ? headed(name) : headed(title);
    if (another !== undefined) throw new RepriseError('input-column-twice', { name });
    if (column !== undefined) return [[name, column] as const];
    if (required && own(forAll, name) === undefined)
      throw new RepriseError('input-column-missing', { name, columns: header.join(', ') });
    return [];
  });
  return Object.fromEntries(entries);
}

/** A row's `runtimeInput`. Its empty cells are left out, so that a value given for all rows shows through. */
export function valuesInRow(columns: InputColumns, cells: readonly string[]): Record<string, string> {
  const values = Object.entries(columns).map(
    ([name, column]) => [name, cells[column]?.trim() ?? ''] as const,
  );
  return Object.fromEntries(values.filter(([, text]) => text !== ''));
}
