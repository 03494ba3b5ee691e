import * as fc from 'fast-check';

/** Lets that many other promises settle first: a delay that reorders work and takes no time. */
export async function ticks(count: number) {
  for (let tick = 0; tick < count; tick++) await Promise.resolve();
}

const kinds = ['tool', 'tool', 'llm', 'llm', 'append', 'write', 'failing'] as const;
const steeringKinds = [...kinds, 'conditional', 'loop', 'handoff'] as const;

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

/** Steps of a random graph, listed in a random order. With `steering`, it also has branches, loops and nested chains. */
export function randomSteps({ steering }: { steering: boolean }) {
  const draft = fc.record({
    kind: fc.constantFrom(...(steering ? steeringKinds : kinds)),
    parents: fc.array(fc.nat(), { maxLength: 3 }),
    pick: fc.nat(),
    rank: fc.nat(),
  });
  return fc.array(draft, { minLength: 1, maxLength: 12 }).map((drafts) =>
    drafts
      .map(({ kind, parents, pick, rank }, index) => ({
        rank,
        number: index + 1,
        title: `S${index + 1}`,
        dependencies: index === 0 ? [] : parents.map((parent) => (parent % index) + 1),
        ...stepOfKind(kind, index + 1, (pick % drafts.length) + 1),
      }))
      .sort((a, b) => a.rank - b.rank),
  );
}

function digestOf(text: string): string {
  let hash = 0;
  for (const letter of text) hash = (hash * 31 + letter.codePointAt(0)!) % 1_000_003;
  return String(hash);
}

/** A model and tools whose answers depend on all that they are shown, and whose delays come from the list. */
export function revealingWorld(delays: number[] = [0]) {
  let calls = 0;
  const delay = () => ticks(delays[calls++ % delays.length]!);
  return {
    reply: ({ text }: { text: string }) => delay().then(() => digestOf(text)),
    tools: {
      digest: (args: object) => delay().then(() => digestOf(JSON.stringify(args))),
      fail: () => delay().then(() => Promise.reject(new Error('failed on purpose'))),
    },
  };
}

/** What a run gave, without times. */
export function resultsOf({ status, history, memory, rows, result }: any) {
  return {
    status,
    history,
    memory,
    rows: rows.map((row: any) => [row.step_number, row.success, row.skipped, row.result]),
    decisions: result.replan_events.map((event: any) => [event.step_number, event.final_action]),
  };
}
