import type { Json } from '../chain/json.ts';
import type { MemoryChange } from './outcome.ts';

/** Values by namespace and key. */
export type MemoryJson = Record<string, Record<string, Json>>;

export const redacted = '[redacted]';

export type MemoryReader = Pick<Memory, 'get' | 'keys' | 'acceptsAppend' | 'asChanges'>;

interface Slot {
  value: Json;
  secret?: true;
}

export class Memory {
  readonly #namespaces = new Map<string, Map<string, Slot>>([
    ['input', new Map()],
    ['default', new Map()],
  ]);

  constructor(changes: Iterable<MemoryChange> = []) {
    for (const change of changes) this.apply(change);
  }

  /** Undefined if the key is missing. A stored null is a value. */
  get(namespace: string, key: string): Json | undefined {
    return this.#namespaces.get(namespace)?.get(key)?.value;
  }

  /** First written first. */
  keys(namespace: string): string[] {
    return [...(this.#namespaces.get(namespace)?.keys() ?? [])];
  }

  /** Whether the key is missing or holds a list. */
  acceptsAppend(namespace: string, key: string): boolean {
    const slot = this.#namespaces.get(namespace)?.get(key);
    return !slot || Array.isArray(slot.value);
  }

  apply(change: MemoryChange): void {
    const slots = this.#namespaces.get(change.namespace) ?? new Map<string, Slot>();
    this.#namespaces.set(change.namespace, slots);
    if (change.action === 'delete') slots.delete(change.key);
    else if (change.action === 'write') slots.set(change.key, { value: change.value, secret: change.secret });
    else {
      const items = slots.get(change.key)?.value;
      slots.set(change.key, { value: [...(Array.isArray(items) ? items : []), change.value] });
    }
  }

  /** The writes that would build this memory. */
  asChanges(): MemoryChange[] {
    return [...this.#namespaces].flatMap(([namespace, slots]) =>
      [...slots].map(([key, slot]): MemoryChange => ({ action: 'write', namespace, key, ...slot })),
    );
  }

  toJson(): MemoryJson {
    const valuesOf = (slots: Map<string, Slot>): Record<string, Json> =>
      Object.fromEntries([...slots].map(([key, { value, secret }]) => [key, secret ? redacted : value]));
    return Object.fromEntries(
      [...this.#namespaces].map(([namespace, slots]) => [namespace, valuesOf(slots)]),
    );
  }
}

export function writesOf(memory: MemoryJson): MemoryChange[] {
  return Object.entries(memory).flatMap(([namespace, values]) =>
    Object.entries(values).map(([key, value]): MemoryChange => ({ action: 'write', namespace, key, value })),
  );
}

export const isSecret = (change: MemoryChange): boolean =>
  change.action === 'write' && change.secret === true;
