// What the model fills in. It is far smaller than the chain format, so that a small model can keep to it, and every
// key is required and every object closed, as OpenAI's strict mode demands.
import { z } from 'zod';

const mostSteps = 10;

const stepNumber = z.int().min(1).max(mostSteps);

const head = { number: stepNumber, title: z.string() };
// Last, because a model writes keys in order, and knows best what a step needs once it has described it.
const tail = { after: z.array(stepNumber).max(mostSteps) };

const field = z.strictObject({ name: z.string(), type: z.enum(['text', 'number', 'yes_no', 'list']) });
const argument = z.strictObject({ name: z.string(), value: z.string() });

const ownSteps = [
  z.strictObject({ ...head, kind: z.enum(['write']), instruction: z.string(), ...tail }),
  z.strictObject({
    ...head,
    kind: z.enum(['extract']),
    instruction: z.string(),
    fields: z.array(field).min(1).max(12),
    ...tail,
  }),
  z.strictObject({
    ...head,
    kind: z.enum(['branch']),
    condition: z.string(),
    if_yes: stepNumber,
    if_no: stepNumber,
    ...tail,
  }),
  z.strictObject({ ...head, kind: z.enum(['ask']), question: z.string(), ...tail }),
] as const;

const toolStep = z.strictObject({
  ...head,
  kind: z.enum(['tool']),
  tool: z.string(),
  arguments: z.array(argument).max(12),
  ...tail,
});

export type ProposedStep = z.output<(typeof ownSteps)[number] | typeof toolStep>;
export type StepOfKind<Kind> = Extract<ProposedStep, { kind: Kind }>;

export interface Proposal {
  name: string;
  description: string;
  tags: string[];
  steps: ProposedStep[];
}

export function proposalSchema(toolNames: readonly string[]): z.ZodType<Proposal> {
  const step = z.union([...ownSteps, toolStep.extend({ tool: z.enum(toolNames) })]);
  return z.strictObject({
    name: z.string(),
    description: z.string(),
    tags: z.array(z.string()).min(1).max(4),
    steps: z.array(step).min(1).max(mostSteps),
  });
}
