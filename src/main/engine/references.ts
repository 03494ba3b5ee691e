import { parseJson } from '../chain/json-text.ts';
import { isJsonObject, own, type Json, type JsonObject } from '../chain/json.ts';
import type { Reference } from '../chain/reference.ts';
import type { RunState } from '../log/run-state.ts';
import { RepriseError } from '../messages/errors/index.ts';
import { message } from '../messages/index.ts';

export interface ReferenceSources {
  state: RunState;
  events: ReadonlyMap<string, Json>;
  input: () => Json;
  named: JsonObject | undefined;
}

/** The value of `$outer_context`: the trimmed input, parsed if it is a JSON object, list or string. */
export function inputValue(input: string): Json {
  const text = input.trim();
  if (!/^[{["]/.test(text)) return text;
  try {
    return parseJson(text);
  } catch {
    return text;
  }
}

/** Undefined where the path leads nowhere. */
export function walkPath(start: Json | undefined, path: readonly string[]): Json | undefined {
  return path.reduce((value, part) => {
    if (Array.isArray(value)) return /^\d+$/.test(part) ? value[Number(part)] : undefined;
    return isJsonObject(value) ? own(value, part) : undefined;
  }, start);
}

/** `$outer_context.path` reads a named input before a part of the task. With no task, the named inputs are the whole. */
export function inputAt(
  path: readonly string[],
  task: Json,
  named: JsonObject | undefined,
): Json | undefined {
  const [name] = path;
  const isNamed = named && (name === undefined ? task === '' : Object.hasOwn(named, name));
  return walkPath(isNamed ? named : task, path);
}

function historyEntry(history: readonly string[], index: number): string | undefined {
  const entry = history.at(index);
  if (entry !== undefined || history.length === 0) return entry;
  const count = history.length;
  throw new RepriseError(
    count === 1 ? message('history-of-one', { index }) : message('history-too-short', { index, count }),
  );
}

function metadataAt(state: RunState, [key, ...rest]: readonly string[]): Json | undefined {
  if (key === undefined) return state.allMetadata();
  const [number, ...withinStep] = rest;
  if (key === 'step_results' && number !== undefined) return walkPath(state.stepResult(number), withinStep);
  return walkPath(state.metadata(key), rest);
}

/** Undefined if a reference finds nothing. A stored null is a value. */
export function findReference(
  reference: Reference,
  { state, events, input, named }: ReferenceSources,
): Json | undefined {
  switch (reference.kind) {
    case 'literal':
      return reference.text;
    case 'history-entry':
      return historyEntry(state.history(), reference.index);
    case 'history':
      return state.history().join('\n');
    case 'memory': {
      // File names are stored in NFC, while a chain written on macOS may spell one decomposed.
      const { namespace, key } = reference;
      const value = state.memory.get(namespace, key);
      return value === undefined && namespace === 'input'
        ? state.memory.get(namespace, key.normalize())
        : value;
    }
    case 'long-term-memory':
      return undefined;
    case 'event':
      return events.get(reference.name);
    case 'metadata':
      return metadataAt(state, reference.path);
    case 'input':
      return inputAt(reference.path, input(), named);
    case 'word':
      return reference.word.startsWith('$') ? undefined : state.metadata(reference.word);
  }
}

/** Null if a reference finds nothing, but undefined for a bare word that is no key of the metadata. */
export function resolveReference(reference: Reference, sources: ReferenceSources): Json | undefined {
  const value = findReference(reference, sources);
  return reference.kind === 'word' && !reference.word.startsWith('$') ? value : (value ?? null);
}
