// What a model might answer when it is asked to draft a chain.

export const write = (number: number, title: string, after: number[] = []) => ({
  number,
  title,
  kind: 'write',
  instruction: `${title}, briefly.`,
  after,
});

export const proposalOf = (...steps: object[]) =>
  JSON.stringify({
    name: 'Lease check',
    description: 'Finds the risks in a lease.',
    tags: ['legal', 'home'],
    steps,
  });

export const branching = [
  {
    number: 1,
    title: 'Rate the lease',
    kind: 'extract',
    instruction: 'List the risks, and say whether any is serious.',
    fields: [
      { name: 'risks', type: 'list' },
      { name: 'is_serious', type: 'yes_no' },
    ],
    after: [],
  },
  {
    number: 2,
    title: 'Serious?',
    kind: 'branch',
    condition: '$steps.1.result_data.is_serious',
    if_yes: 3,
    if_no: 4,
    after: [],
  },
  write(3, 'Ask for changes'),
  write(4, 'Recommend signing'),
];

export const toolCall = (number: number, tool: string, args: Record<string, string>) => ({
  number,
  title: `Call ${tool}`,
  kind: 'tool',
  tool,
  arguments: Object.entries(args).map(([name, value]) => ({ name, value })),
  after: [],
});
