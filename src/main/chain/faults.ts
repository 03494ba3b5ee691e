import type { z } from 'zod';
import { message, verbatim, type MessageCode } from '../messages/index.ts';
import type { Message, Params } from '../messages/wording.ts';

/** One move on the way down from the top chain: to a step by its number, to an agent, or under a key. */
export type Descent = { step: number } | { agent: string } | { key: string };

export type FaultSite = readonly Descent[];

/** One reason why a chain is invalid. */
export interface Fault {
  /** Empty for the chain's own keys. */
  site: FaultSite;
  key: string;
  problem: Message;
}

export const topSite: FaultSite = [];

function nameOf(descent: Descent): Message {
  if ('step' in descent) return message('place-step', descent);
  return 'agent' in descent ? message('place-agent', descent) : verbatim(descent.key);
}

/** Such as `step 3 › sub_chain › step 1, title`. */
function placeOfFault({ site, key }: Fault): Message {
  if (site.length === 0) return key ? verbatim(key) : message('place-chain');
  const place = site.map(nameOf).reduce((outer, inner) => message('place-within', { outer, inner }));
  return key ? message('fault-key-of', { place, key }) : place;
}

export const placedFault = (fault: Fault): Message =>
  message('fault-at', { place: placeOfFault(fault), problem: fault.problem });

export const listFaults = (faults: readonly Message[]): Message[] =>
  faults.map((fault) => message('fault-listed', { fault }));

/** The options of a schema or a refinement that has a fault of its own. Only a refinement keeps parameters. */
export const refusedAs = (code: MessageCode, params: Params = {}): { message: string; params: Params } => ({
  message: code,
  params,
});

const kinds: Partial<Record<string, Message>> = {
  string: message('kind-text'),
  boolean: message('kind-boolean'),
  array: message('kind-list'),
  object: message('kind-object'),
  record: message('kind-object'),
};

function problemOf(issue: z.core.$ZodIssue): Message {
  if (issue.message) return { code: issue.message, params: (issue.code === 'custom' && issue.params) || {} };
  if (issue.input === undefined) return message('fault-required');
  const found = JSON.stringify(issue.input).slice(0, 60);
  switch (issue.code) {
    case 'invalid_type':
      if (issue.expected === 'number') return message('fault-not-number', { found });
      if (issue.expected === 'int') return message('fault-not-integer', { found });
      return message('fault-wrong-kind', { kind: kinds[issue.expected] ?? issue.expected, found });
    case 'invalid_value':
      return message('fault-not-one-of', { values: issue.values.map(String).join(', '), found });
    case 'too_small': {
      const limit = String(issue.minimum);
      if (issue.origin === 'string' || issue.origin === 'array')
        return issue.minimum === 1 ? message('fault-empty') : message('fault-too-short', { limit });
      return message(issue.inclusive ? 'fault-below-least' : 'fault-not-above', { limit, found });
    }
    case 'too_big': {
      const limit = String(issue.maximum);
      return issue.origin === 'number'
        ? message('fault-above-most', { limit, found })
        : message('fault-too-long', { limit });
    }
    default:
      return message('fault-not-accepted', { found });
  }
}

/** The parsed value, or undefined after adding every fault to the list. */
export function parseOrReport<Value>(
  schema: z.ZodType<Value>,
  input: unknown,
  site: FaultSite,
  faults: Fault[],
): Value | undefined {
  // Zod's own sentences are left blank, so an issue has a message only where `refusedAs` gave it a code.
  const parsed = schema.safeParse(input, { error: () => '', reportInput: true });
  for (const issue of parsed.error?.issues ?? [])
    faults.push({ site, key: issue.path.join('.'), problem: problemOf(issue) });
  return parsed.data;
}
