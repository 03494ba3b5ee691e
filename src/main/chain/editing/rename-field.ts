import { isJsonObject, type Json, type JsonObject } from '../json.ts';
import { dataRead } from '../reference.ts';
import type { Forms } from './form.ts';
import { withValue } from './paths.ts';
import { withReferencesChanged } from './renumber.ts';
import { configOf, keyIn, stepsOf } from './steps.ts';

function mapTexts(value: Json, change: (text: string) => string): Json {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapTexts(item, change)]));
}

/** How a condition and a template pick a field from the whole of the data. */
const subscripts = (name: string): string[] => [
  `{input[${name}]`,
  ...['value[', 'value.get(', 'v[', 'v.get('].flatMap((start) => [`${start}'${name}'`, `${start}"${name}"`]),
];

/** Makes the readers of a field of one step's data read it under its new name. */
export function withReadersRenamed(
  chain: JsonObject,
  step: number,
  from: string,
  to: string,
  forms: Forms,
): JsonObject {
  const pathIn = (source: string): string[] | undefined => {
    const read = dataRead(source);
    return read?.step === step ? read.path : undefined;
  };
  const renamed = withReferencesChanged(chain, forms, (source) => {
    // While a name is being typed it may be empty, and the reference then ends in a dot.
    const path = pathIn(source);
    const tail = path?.join('.') ?? '';
    if (!path?.length || !`${tail}.`.startsWith(`${from}.`)) return source;
    return `${source.slice(0, source.length - tail.length)}${to}${tail.slice(from.length)}`;
  });

  const fresh = subscripts(to);
  const resubscript = (text: string): string =>
    subscripts(from).reduce((edited, old, index) => edited.replaceAll(old, () => fresh[index] ?? old), text);
  return stepsOf(renamed).reduce((edited, reader) => {
    const config = configOf(reader);
    const readsWhole = Object.values(config).some(
      (value) => typeof value === 'string' && pathIn(value)?.length === 0,
    );
    const path = ['steps', reader.position, keyIn(reader.written, 'step_config')];
    return readsWhole ? withValue(edited, path, mapTexts(config, resubscript)) : edited;
  }, renamed);
}
