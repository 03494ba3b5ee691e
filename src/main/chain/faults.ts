import type { z } from 'zod';

/** One reason why a chain is invalid. */
export interface Fault {
  /** The step of the top chain, if the fault lies in one. */
  step?: number;
  /** Where it lies, in words: `step 3 › sub_chain › step 1`. Empty for the chain's own keys. */
  place: string;
  key: string;
  problem: string;
}

export type FaultSite = Pick<Fault, 'step' | 'place'>;

export const topSite: FaultSite = { place: '' };

export function within(site: FaultSite, part: string | number): FaultSite {
  const name = typeof part === 'number' ? `step ${part}` : part;
  const step = site.step ?? (typeof part === 'number' ? part : undefined);
  return { step, place: site.place ? `${site.place} › ${name}` : name };
}

export function listFaults(faults: readonly Fault[]): string {
  return faults
    .map(
      ({ place, key, problem }) => `- ${[place, key].filter(Boolean).join(', ') || 'the chain'}: ${problem}`,
    )
    .join('\n');
}

const typeNames: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is required';
  const found = (): string => JSON.stringify(issue.input).slice(0, 60);
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${typeNames[issue.expected] ?? issue.expected}, not ${found()}`;
    case 'invalid_value':
      return `must be one of ${issue.values.map(String).join(', ')}, not ${found()}`;
    case 'too_small':
      if (issue.origin === 'string' || issue.origin === 'array') {
        return issue.minimum === 1 ? 'must not be empty' : `must have a length of at least ${issue.minimum}`;
      }
      return `must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}, not ${found()}`;
    case 'too_big':
      return issue.origin === 'number'
        ? `must be at most ${issue.maximum}, not ${found()}`
        : `must have a length of at most ${issue.maximum}`;
    case 'invalid_union':
      return `cannot be ${found()}`;
    default:
      return undefined;
  }
}

/** The parsed value, or undefined after adding every fault to the list. */
export function parseOrReport<Value>(
  schema: z.ZodType<Value>,
  input: unknown,
  site: FaultSite,
  faults: Fault[],
): Value | undefined {
  const parsed = schema.safeParse(input, { error: wordIssue });
  for (const { path, message } of parsed.error?.issues ?? [])
    faults.push({ ...site, key: path.join('.'), problem: message });
  return parsed.data;
}
