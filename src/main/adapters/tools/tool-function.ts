// Tools that are JavaScript functions. The tool host loads this file too, so it imports next to nothing.
import type { Json, JsonObject } from '../../chain/json.ts';
import { UnusableValue, type ToolContext, type ToolInfo } from '../../engine/ports/tools.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';

export interface ToolFunction {
  // The arguments are whatever the chain maps, so each tool declares its own type for them.
  (args: never, context: ToolContext): unknown;
  tags?: string[];
  description?: string;
  /** A JSON Schema of the arguments. */
  parameters?: JsonObject;
}

const isPlainObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' &&
  value !== null &&
  [Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null);

function kindOf(value: unknown): string {
  return typeof value === 'object' ? (value?.constructor?.name ?? 'object') : typeof value;
}

const maxDepth = 200;

/** A copy as JSON. What `JSON.stringify` would quietly garble, such as a Map or a function, is refused. */
function toJson(value: unknown, depth = 0): Json {
  if (value === undefined || value === null) return null;
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value;
  if (depth > maxDepth) throw new UnusableValue(message('value-endless'));
  if (Array.isArray(value)) return Array.from(value, (item) => toJson(item, depth + 1));
  if (!isPlainObject(value)) throw new UnusableValue(message('value-not-json', { type: kindOf(value) }));
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(entries.map(([key, item]) => [key, toJson(item, depth + 1)]));
}

export function describeFunction(name: string, { tags, description, parameters }: ToolFunction): ToolInfo {
  return {
    name,
    tags: Array.isArray(tags) ? tags.filter((tag) => typeof tag === 'string') : [],
    description: typeof description === 'string' ? description : '',
    parameters: isPlainObject(parameters) ? parameters : { type: 'object' },
  };
}

export async function callFunction(
  tool: ToolFunction,
  args: JsonObject,
  context: ToolContext,
): Promise<Json> {
  const emit: ToolContext['emit'] = (name, payload) => {
    // Checked on the tool's side: beyond its process, nobody could catch the error.
    if (typeof name !== 'string' || !name.trim()) throw new RepriseError('event-unnamed');
    context.emit(name, toJson(payload));
  };
  return toJson(await tool(structuredClone(args) as never, { signal: context.signal, emit }));
}
