// A line of text nodes that each add one character. Rivet stores nothing.
import { readJob, reportRounds } from '../contender.ts';
import { load } from './load.ts';

type Outputs = Record<string, { value: string } | undefined>;

const { GraphProcessor } = await load<{
  GraphProcessor: new (project: object, graph: string) => { processGraph(context: object): Promise<Outputs> };
}>('@ironclad/rivet-core');

const job = readJob();
const node = (index: number, type: string, data: object): object => ({
  id: `node${index}`,
  title: `Step ${index}`,
  type,
  data,
  visualData: { x: 0, y: 0 },
});
const indexes = Array.from({ length: job.steps }, (_, index) => index);
const graph = {
  metadata: { id: 'line', name: 'line' },
  nodes: [
    ...indexes.map((index) => node(index, 'text', { text: index > 0 ? '{{value}}x' : 'x' })),
    node(job.steps, 'graphOutput', { id: 'text', dataType: 'string' }),
  ],
  connections: indexes.map((index) => ({
    outputNodeId: `node${index}`,
    outputId: 'output',
    inputNodeId: `node${index + 1}`,
    inputId: 'value',
  })),
};
const project = { metadata: { id: 'bench', title: 'bench', description: '' }, graphs: { line: graph } };

await reportRounds(
  job,
  () => new GraphProcessor(project, 'line').processGraph({ settings: {} }),
  ({ text }) => text?.value.length ?? 0,
);
