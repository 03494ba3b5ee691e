import type { Json } from '../../chain/json.ts';
import type { MemoryChange } from '../../log/outcome.ts';
import type { Needs } from '../step-type.ts';

/** Where a step stores its result. An empty key stores nothing. */
export interface OutputKey {
  output_memory_key: string | null;
  output_namespace: string;
}

export const storesAtOutputKey = { keyIn: 'output_memory_key', namespaceIn: 'output_namespace' };

export function outputWrites({
  output_namespace,
  output_memory_key,
}: OutputKey): NonNullable<Needs['writes']> {
  return output_memory_key ? [{ action: 'write', namespace: output_namespace, key: output_memory_key }] : [];
}

export function outputChanges(config: OutputKey, value: Json): MemoryChange[] {
  return outputWrites(config).map(({ namespace, key }) => ({ action: 'write', namespace, key, value }));
}
