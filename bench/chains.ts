// The chains that Reprise and CARL both run, from the same file.
import type { JsonObject } from '../src/main/chain/json.ts';

export const task = 'Review the quarter.';

function line(length: number, fields: (number: number) => JsonObject, first = 1): JsonObject[] {
  return Array.from({ length }, (_, index) => {
    const number = first + index;
    return {
      number,
      title: `Step ${number}`,
      dependencies: index > 0 ? [number - 1] : [],
      ...fields(number),
    };
  });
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

const [side, quickMs, slowMs] = [4, 20, 690];
export const longestLineMs = slowMs + (side - 1) * quickMs;

/** Four lines of four calls. The slow one is the first call of the first line, the second of the second, and so on. */
export function staggeredLines(): JsonObject {
  const steps = Array.from({ length: side }, (_, lane) => {
    const first = lane * side + 1;
    const aim = (number: number): string => `Take ${number === first + lane ? slowMs : quickMs} ms.`;
    return line(side, (number) => ({ step_type: 'llm', aim: aim(number) }), first);
  });
  return { max_workers: side, steps: steps.flat() };
}
