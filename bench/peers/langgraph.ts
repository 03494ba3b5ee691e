// A line of nodes that each add one to a counter, with a checkpoint in SQLite after each.
import { join } from 'node:path';
import { readJob, reportRounds } from '../contender.ts';
import { load } from './load.ts';

type State = { count: number };

interface Graph {
  addNode(name: string, run: (state: State) => State): void;
  addEdge(from: string, to: string): void;
  compile(options: { checkpointer: unknown }): { invoke(state: State, options: object): Promise<State> };
}

const { Annotation, StateGraph, START } = await load<{
  Annotation: (() => unknown) & { Root(channels: object): unknown };
  StateGraph: new (state: unknown) => Graph;
  START: string;
}>('@langchain/langgraph');
const { SqliteSaver } = await load<{ SqliteSaver: { fromConnString(path: string): unknown } }>(
  '@langchain/langgraph-checkpoint-sqlite',
);

const job = readJob();
const graph = new StateGraph(Annotation.Root({ count: Annotation() }));
for (let step = 0; step < job.steps; step++) {
  graph.addNode(`step${step}`, ({ count }) => ({ count: count + 1 }));
  graph.addEdge(step > 0 ? `step${step - 1}` : START, `step${step}`);
}
const line = graph.compile({ checkpointer: SqliteSaver.fromConnString(join(job.folder, 'checkpoints.db')) });

await reportRounds(
  job,
  (round) =>
    line.invoke({ count: 0 }, { recursionLimit: job.steps + 1, configurable: { thread_id: `${round}` } }),
  ({ count }) => count,
);
