// A chain that uses every step type which needs no other program, with the model's part in it.
import type { Script } from '../../support/scripted-model.ts';
import { chainNamed, llmStep } from './chains.ts';

const step = (
  number: number,
  title: string,
  step_type: string,
  after: number,
  step_config: object,
  more = {},
) => ({
  number,
  title,
  step_type,
  dependencies: [after],
  step_config,
  ...more,
});

const nested = (...titles: string[]) => ({ steps: titles.map((title, index) => llmStep(index + 1, title)) });

export const everyStep = chainNamed('Supplier contract review', {
  task: 'Should we renew the contract with Northwind Freight?',
  tags: ['legal'],
  files: ['contract.txt'],
  steps: [
    llmStep(1, 'Read the contract'),
    step(2, 'List the risks', 'structured_output', 1, {
      instruction: 'Tabulate the risks',
      output_schema: {
        type: 'object',
        properties: { supplier: { type: 'string' }, risks: { type: 'array' } },
      },
    }),
    step(3, 'Yearly fee', 'tool', 1, {
      tool_name: 'calculator',
      input_mapping: { expression: "'4200 * 12'" },
    }),
    step(4, 'Keep the fee', 'memory', 3, {
      operation: 'write',
      memory_key: 'fee',
      value_source: '$steps.3.result',
    }),
    step(5, 'Find the periods', 'transform', 1, {
      transform_type: 'extract',
      input_key: '$steps.1.result',
      expression: '\\d+ days',
    }),
    step(6, 'Check the summary', 'evaluation', 1, {
      evaluates_step: 1,
      criteria: ['contains:penalty'],
      input_source: '$steps.1.result',
      on_fail: 'continue',
    }),
    step(7, 'Argue it out', 'debate', 2, {
      roles: ['Buyer', 'Lawyer'],
      rounds: 2,
      judge_prompt: 'Give a verdict on {task}\n{transcript}',
    }),
    step(
      8,
      'Rate the risk',
      'parallel_sampling',
      2,
      { n_samples: 3 },
      { base_step: llmStep(1, 'Name the risk level') },
    ),
    step(9, 'Is it risky?', 'conditional', 8, {
      condition_context_key: '$steps.8.result',
      branches: [{ condition: 'contains:High', next_step: 10 }],
      default_step: 11,
    }),
    step(
      10,
      'Prepare amendments',
      'agent_handoff',
      9,
      {},
      { sub_chain: nested('Draft the clause', 'Polish the clause') },
    ),
    llmStep(11, 'Approve as it is', { dependencies: [9] }),
    step(
      12,
      'Ask a specialist',
      'supervisor',
      10,
      { routing_prompt: 'Pick a specialist for {task}' },
      { agents: { tax: nested('Check the tax'), logistics: nested('Check the routes') } },
    ),
    llmStep(13, 'Write the advice', {
      dependencies: [7, 12],
      loop_back_to: 13,
      loop_config: { max_iterations: 1 },
    }),
  ],
});

export const contract = { 'contract.txt': 'Northwind Freight carries our goods for $4,200 a month.' };

const risks = [
  { clause: '4.2', risk: 'Renews by itself unless ended 90 days ahead', severity: 'high' },
  { clause: '7.1', risk: 'Liability is capped at one month’s fee', severity: 'medium' },
];

const advice = `## Renew, but only with two amendments

The rates are fair, yet the contract **renews by itself** and barely covers lost cargo.

| Clause | Today | Ask for |
| --- | --- | --- |
| 4.2 | 90 days’ notice | 30 days |
| 7.1 | One month’s fee | The value of the cargo |`;

export function everyStepScript(): Script {
  const levels = ['High', 'Medium', 'High'];
  let hasFailed = false;
  const replies: [cue: string, reply: () => ReturnType<Script>][] = [
    ['Write the advice, briefly', () => advice],
    ['Check the routes, briefly', () => 'The northern route has no second carrier.'],
    ['Pick a specialist', () => 'logistics'],
    ['Polish the clause, briefly', () => 'Either party may end this contract on 30 days’ notice.'],
    ['Draft the clause, briefly', () => 'Notice: 30 days.'],
    ['Name the risk level, briefly', () => levels.pop() ?? 'High'],
    ['Give a verdict', () => 'Renew, once the notice period is shortened.'],
    ['Tabulate the risks', () => JSON.stringify({ supplier: 'Northwind Freight', risks })],
    [
      'Read the contract, briefly',
      () => '<think>The notice period matters most.</think>Notice is 90 days, and payment is due in 14 days.',
    ],
  ];
  return ({ text, index }) => {
    if (!hasFailed) {
      hasFailed = true;
      return { status: 503, message: 'The server is busy.' };
    }
    const argument =
      index % 2 ? 'The rates are the lowest we were offered.' : 'A low rate is no help when cargo is lost.';
    return replies.find(([cue]) => text.includes(cue))?.[1]() ?? argument;
  };
}
