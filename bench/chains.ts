// The chains that Reprise and CARL both run, from the same file.
import type { JsonObject } from '../src/main/chain/json.ts';

export const task = 'Review the quarter.';

function line(length: number, fields: (number: number) => JsonObject): JsonObject[] {
  return Array.from({ length }, (_, index) => ({
    number: index + 1,
    title: `Step ${index + 1}`,
    dependencies: index > 0 ? [index] : [],
    ...fields(index + 1),
  }));
}

export function memoryLine(length: number): JsonObject {
  const steps = line(length, (number) => ({
    step_type: 'memory',
    step_config: { operation: 'write', memory_key: `key${number}`, value_source: '$outer_context' },
  }));
  return { steps };
}

export function modelLine(length: number): JsonObject {
  return { steps: line(length, (number) => ({ step_type: 'llm', aim: `Write part ${number}.` })) };
}
