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

function historyEntry(history: readonly string[], index: number): string | null {
  const entry = history.at(index);
  if (entry !== undefined || history.length === 0) return entry ?? null;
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

/** Null if a reference finds nothing, but undefined for a bare word that is no key of the metadata. */
export function resolveReference(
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
      return (
        state.memory.get(namespace, key) ??
        (namespace === 'input' ? state.memory.get(namespace, key.normalize()) : null) ??
        null
      );
    }
    case 'long-term-memory':
      return null;
    case 'event':
      return events.get(reference.name) ?? null;
    case 'metadata':
      return metadataAt(state, reference.path) ?? null;
    case 'input':
      return inputAt(reference.path, input(), named) ?? null;
    case 'word':
      return reference.word.startsWith('$') ? null : state.metadata(reference.word);
  }
}
