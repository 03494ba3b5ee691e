import * as fc from 'fast-check';
import type { Question } from '../../src/main/engine/ports/person.ts';
import type { ProgramPort } from '../../src/main/engine/ports/programs.ts';
import type { ToolContext } from '../../src/main/engine/ports/tools.ts';
import type { SeenRequest } from './run-chain.ts';
import { calling, finishing } from './steps.ts';

/** Lets that many other promises settle first: a delay that reorders work and takes no time. */
export async function ticks(count: number) {
  for (let tick = 0; tick < count; tick++) await Promise.resolve();
}

const kinds = [
  'tool',
  'tool',
  'llm',
  'llm',
  'append',
  'write',
  'failing',
  'debate',
  'samples',
  'question',
  'emitter',
  'map',
  'selection',
  'code',
  'program',
  'plan',
  'agent',
  'decision',
] as const;
const steeringKinds = [
  ...kinds,
  'conditional',
  'loop',
  'loop',
  'handoff',
  'emitter',
  'listener',
  'wait',
  'terminate',
  'planner',
] as const;

const programSteps = Object.entries({
  command: { command: ['say'], network: 'host' },
  shell_session: { commands: ['say'], network: 'host' },
  claude_code: { task: 'Look' },
  codex: { task: 'Look' },
}).map(([step_type, step_config]) => ({ step_type, step_config }));

function stepOfKind(kind: (typeof steeringKinds)[number], number: number, pick: number): object {
  const sees = { who: `'${number}'`, history: '$history', list: '$memory.list', slot: '$memory.slot' };
  const memory = (operation: string, memory_key: string) => ({
    step_type: 'memory',
    step_config: { operation, memory_key, value_source: `'${number}'` },
  });
  switch (kind) {
    case 'tool':
      return { step_type: 'tool', step_config: { tool_name: 'digest', input_mapping: sees } };
    case 'failing':
      return { step_type: 'tool', step_config: { tool_name: 'fail' } };
    case 'llm':
      return { aim: `Aim ${number}` };
    case 'append':
      return memory('append', 'list');
    case 'write':
      return memory('write', 'slot');
    case 'debate':
      return {
        step_type: 'debate',
        step_config: {
          roles: ['for', 'against'],
          task_source: '$history',
          judge_prompt: 'Judge {transcript}',
        },
      };
    case 'samples':
      return {
        step_type: 'parallel_sampling',
        step_config: { n_samples: 3, aggregation: pick % 2 ? 'majority_vote' : 'llm_judge' },
        base_step: { number, title: 'Sample', aim: `Sample ${number}` },
      };
    case 'question':
      return {
        step_type: 'human_input',
        step_config: { prompt_input_mapping: sees, output_memory_key: 'said', sensitive: pick % 3 === 0 },
      };
    case 'emitter':
      return { step_type: 'tool', step_config: { tool_name: 'emit', input_mapping: sees } };
    case 'map':
      return {
        step_type: 'map',
        step_config: {
          items_source: '$memory.list',
          tool_name: pick % 3 ? 'digest' : 'fail',
          input_mapping: { slot: sees.slot },
          max_concurrency: 2,
          output_memory_key: 'slot',
          output_namespace: 'default',
        },
      };
    case 'selection':
      return {
        step_type: 'selection',
        step_config: { source: sees.list, strategy: 'weighted', seed: pick, output_key: 'slot' },
      };
    case 'code':
      return {
        step_type: 'code',
        step_config: {
          source: '$memory.code.source',
          runtime_profile: 'python-safe-v1',
          input_mapping: { slot: sees.slot },
          input_schema: { type: 'object' },
          output_schema: { type: 'string' },
          output_key: 'slot',
        },
      };
    case 'program':
      return programSteps[(number + pick) % programSteps.length]!;
    case 'plan':
      return {
        step_type: 'command_plan',
        step_config: { instruction: 'Choose', capability_ids: ['say'], input_mapping: { slot: sees.slot } },
      };
    case 'agent':
      return {
        step_type: 'agent',
        step_config: { goal: 'Find', tools: ['digest', 'fail'], input_mapping: { slot: sees.slot } },
      };
    case 'decision':
      return {
        step_type: 'decision',
        step_config: {
          model: 'judge',
          state_source: '$memory.code.source',
          questions: [{ name: 'late', type: 'predicate', instructions: 'Is it late?' }],
          output_memory_key: 'slot',
          output_namespace: 'default',
        },
      };
    case 'planner': {
      const actions = { look: { tool_name: 'digest', input_mapping: sees }, tell: { tool_name: 'emit' } };
      return { step_type: 'planner', step_config: { instruction: 'Plan', actions } };
    }
    case 'wait':
      return {
        step_type: 'wait',
        step_config: { condition: { type: 'after', seconds: 0 }, output_memory_key: 'waited' },
      };
    case 'terminate':
      return { step_type: 'terminate', step_config: { output_source: sees.slot } };
    case 'listener':
      return {
        step_type: 'tool',
        step_config: { tool_name: 'digest', input_mapping: { heard: '$event.news' } },
        triggered_by: ['news'],
      };
    case 'conditional':
      return {
        step_type: 'conditional',
        step_config: { branches: [{ condition: 'contains:7', next_step: pick }] },
      };
    case 'loop':
      return { aim: `Tail ${number}`, loop_back_to: pick, loop_config: { max_iterations: 2 } };
    case 'handoff':
      return {
        step_type: 'agent_handoff',
        step_config: { output_memory_key: 'nested' },
        sub_chain: { steps: [{ aim: `Inner ${number}` }, { aim: 'Inner end', dependencies: [1] }] },
      };
  }
}

/** Steps of a random graph, listed in a random order. With `steering`, it also has branches, loops, listeners and nested chains. */
export function randomSteps({ steering }: { steering: boolean }) {
  const draft = fc.record({
    kind: fc.constantFrom(...(steering ? steeringKinds : kinds)),
    parents: fc.array(fc.nat(), { maxLength: 3 }),
    pick: fc.nat(),
    rank: fc.nat(),
    cache: fc.constantFrom(null, null, {}, { key: '$memory.slot' }),
  });
  return fc.array(draft, { minLength: 1, maxLength: 12 }).map((drafts) =>
    drafts
      // A chain with a planner may not loop.
      .filter(({ kind }) => kind !== 'loop' || drafts.every((other) => other.kind !== 'planner'))
      .map(({ kind, parents, pick, rank, cache }, index, kept) => ({
        rank,
        cache,
        number: index + 1,
        title: `S${index + 1}`,
        dependencies: index === 0 ? [] : parents.map((parent) => (parent % index) + 1),
        ...stepOfKind(kind, index + 1, (pick % kept.length) + 1),
      }))
      .sort((a, b) => a.rank - b.rank),
  );
}

/** The steps under that policy, unless one is a planner, which no chain with replanning may have. */
export const replanned = (steps: any[], replan_policy: object | null) => ({
  steps,
  replan_policy: steps.some(({ step_type }) => step_type === 'planner') ? null : replan_policy,
});

function digestOf(text: string): string {
  let hash = 0;
  for (const letter of text) hash = (hash * 31 + letter.codePointAt(0)!) % 1_000_003;
  return String(hash);
}

/** What Claude Code and Codex print when they have answered. */
const agentLines = (text: string) =>
  [
    { type: 'item.completed', item: { type: 'agent_message', text } },
    { type: 'turn.completed', usage: {} },
    { type: 'result', subtype: 'success', result: text },
  ].map((line) => JSON.stringify(line));

function revealingPrograms(delay: () => Promise<void>): ProgramPort {
  return {
    isTrusted: true,
    fullPath: (path) => path,
    admit: async ({ words }) => ({ file: words[0]!, folder: null }),
    ownCommands: async () => [
      {
        id: 'say',
        description: 'Says',
        command: ['say'],
        parameters: { type: 'object' },
        revision: '1',
        fingerprint: '0',
      },
    ],
    async run({ kind }, job) {
      await delay();
      const text = digestOf(JSON.stringify([job.args, job.stdin]));
      const lines = kind === 'agent' ? agentLines(text) : [text];
      for (const line of lines) job.onLine?.(line);
      return {
        exit_code: 0,
        stdout: lines.at(-1)!,
        stderr: '',
        stdout_truncated: false,
        stderr_truncated: false,
        artifacts: {},
      };
    },
    runInSandbox: ({ task }) =>
      delay().then(() => ({
        end: 'returned',
        json: `"${digestOf(JSON.stringify(task))}"`,
        stdout: '',
        seconds: 0,
      })),
  };
}

function replyTo({ text, messages, functions }: SeenRequest) {
  if (functions) {
    const turn = messages.filter(({ role }) => role === 'assistant').length;
    return [calling('fail'), calling('digest', { seen: digestOf(text) })][turn] ?? finishing(digestOf(text));
  }
  if (text.includes('The actions that you can choose')) return JSON.stringify({ actions: ['tell', 'look'] });
  return text.includes('Commands to choose from')
    ? JSON.stringify({ capability_id: 'say', arguments: {} })
    : digestOf(text);
}

/** A model, tools, programs and a person whose answers depend on all that they are shown, and whose delays come from the list. */
export function revealingWorld(delays: number[] = [0]) {
  let calls = 0;
  const delay = () => ticks(delays[calls++ % delays.length]!);
  return {
    memory: { code: { source: 'def run(inputs):\n    return str(inputs)' } },
    reply: (request: SeenRequest) => delay().then(() => replyTo(request)),
    tools: {
      digest: (args: object) => delay().then(() => digestOf(JSON.stringify(args))),
      emit: (args: object, { emit }: ToolContext) =>
        delay().then(() => emit('news', digestOf(JSON.stringify(args)))),
      fail: () => delay().then(() => Promise.reject(new Error('failed on purpose'))),
    },
    ports: {
      programs: revealingPrograms(delay),
      decisions: {
        ask: (_use: unknown, body: object) =>
          delay().then(() => ({
            answers: [{ name: 'late', probability: Number(digestOf(JSON.stringify(body))) / 1_000_003 }],
          })),
      },
      person: {
        ask: ({ shown }: Question) =>
          delay().then(() => ({
            value: digestOf(JSON.stringify(shown)),
            source: 'app' as const,
            actor_id: null,
          })),
      },
    },
  };
}

/** What a run gave, without times. */
export function resultsOf({ status, answer, history, memory, rows, result }: any) {
  return {
    status,
    answer,
    history,
    memory,
    rows: rows.map((row: any) => [row.step_number, row.success, row.skipped, row.result]),
    decisions: result.replan_events.map((event: any) => [event.step_number, event.final_action]),
  };
}
