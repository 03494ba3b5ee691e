// Running chains, side by side with the peers.
import assert from 'node:assert/strict';
import { readdirSync, statSync } from 'node:fs';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openApp } from '../src/main/app/app.ts';
import { listRuns } from '../src/main/app/history/list.ts';
import { loadRun } from '../src/main/app/history/load.ts';
import { textOf } from '../src/main/log/chat.ts';
import { promptOf } from '../src/main/log/prompts.ts';
import { longestLineMs, memoryLine, modelLine, staggeredLines, task } from './chains.ts';
import { amount, medianOf, timed, type Benchmark, type Figure } from './figures.ts';
import { startModelServer } from './model-server.ts';
import { launcher, outputOf, peers, reprise } from './programs.ts';
import { race, type Finish } from './race.ts';

function peerFigure(name: keyof typeof peers, value: number | undefined, unit: string): string {
  return `${name} ${value === undefined ? 'is not installed' : amount(value, unit)}`;
}

/** A row whose target is a fraction of CARL's figure. */
function againstCarl(
  work: string,
  unit: string,
  ours: number,
  carl: number | undefined,
  times: number,
): Figure {
  return {
    work,
    reprise: amount(ours, unit),
    peers: peerFigure('CARL', carl, unit) + (carl ? ` (${amount(carl / ours, 'times')})` : ''),
    target: `${times} times less than CARL`,
    isMet: carl === undefined ? undefined : carl >= ours * times,
  };
}

const microsecondsEach = ({ ms }: Finish, steps: number): number => (ms * 1000) / steps;

export const memorySteps: Benchmark = async (folder) => {
  using server = await startModelServer();
  const perStep = async (command: string[], steps: number, rounds: number): Promise<number> =>
    microsecondsEach(await race(command, { document: memoryLine(steps), rounds, server, folder }), steps);
  const short = await perStep(reprise, 200, 21);
  const middle = await perStep(reprise, 2000, 5);
  const long = await perStep(reprise, 20_000, 3);
  const carl = peers.CARL && (await perStep(peers.CARL, 2000, 5));
  return [
    againstCarl('A line of 2,000 memory steps, per step', 'µs', middle, carl, 10),
    {
      work: 'The same with 200 and with 20,000 steps',
      reprise: `${amount(short, 'µs')} and ${amount(long, 'µs')}`,
      target: 'linear: at most 25% more',
      isMet: long <= short * 1.25,
    },
  ];
};

export const trivialSteps: Benchmark = async (folder) => {
  using server = await startModelServer();
  const steps = 200;
  const perStep = async (command: string[]): Promise<number> =>
    microsecondsEach(await race(command, { document: memoryLine(steps), rounds: 21, server, folder }), steps);
  const ours = await perStep(reprise);
  const rivet = peers.Rivet && (await perStep(peers.Rivet));
  const langGraph = peers.LangGraph && (await perStep(peers.LangGraph));
  return [
    {
      work: 'A line of 200 trivial steps, per step',
      reprise: amount(ours, 'µs'),
      peers: `${peerFigure('Rivet', rivet, 'µs')}, ${peerFigure('LangGraph', langGraph, 'µs')}`,
      target: 'no slower than Rivet',
      isMet: rivet === undefined ? undefined : ours <= rivet,
    },
  ];
};

function megabytesIn(folder: string): number {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return entries.reduce((sum, entry) => sum + statSync(join(entry.parentPath, entry.name)).size, 0) / 1e6;
}

async function checkPromptsAreStored({ folder, requests }: Finish): Promise<void> {
  const app = openApp({ home: folder, env: {} });
  try {
    const { view } = loadRun(app, listRuns(app).runs[0]?.id ?? '');
    const stored = [...view.effects.keys()].map((effect) =>
      promptOf(view, effect).map(({ role, content }) => ({ role, content: textOf(content) })),
    );
    const sent = requests.map((body) => (JSON.parse(body.toString()) as { messages: unknown }).messages);
    assert.ok(
      JSON.stringify(stored) === JSON.stringify(sent),
      'The stored prompts are not those that were sent',
    );
  } finally {
    await app.close();
  }
}

export const modelCalls: Benchmark = async (folder) => {
  using server = await startModelServer();
  const calls = 200;
  const course = { document: modelLine(calls), rounds: 3, server, folder, keepsRecord: true };
  const ours = await race(reprise, course);
  const carl = peers.CARL && (await race(peers.CARL, course));
  const single = await race(reprise, { ...course, rounds: 1 });
  const [ourDisk, carlDisk] = [megabytesIn(single.folder), carl && megabytesIn(carl.folder)];
  await checkPromptsAreStored(single);
  return [
    againstCarl('A line of 200 model calls, per call', 'ms', ours.ms / calls, carl && carl.ms / calls, 5),
    againstCarl('The disk that this run takes, with every prompt', 'MB', ourDisk, carlDisk, 20),
  ];
};

export const eagerLines: Benchmark = async (folder) => {
  using server = await startModelServer();
  const course = { document: staggeredLines(), rounds: 3, server, folder, eager: true };
  const ours = await race(reprise, course);
  const carl = peers.CARL && (await race(peers.CARL, course));
  return [
    {
      work: 'Four lines of four calls, one slow in each, eagerly',
      reprise: amount(ours.ms, 'ms'),
      peers: peerFigure('CARL', carl?.ms, 'ms'),
      target: `within 15% of ${longestLineMs} ms`,
      isMet: ours.ms <= longestLineMs * 1.15,
    },
  ];
};

export const startUp: Benchmark = async (folder) => {
  using server = await startModelServer();
  const rounds = 7;
  const document = modelLine(1);
  const [chain, home] = [join(folder, 'chain.json'), await mkdtemp(join(folder, 'library-'))];
  await writeFile(chain, JSON.stringify(document));
  const command = [process.execPath, launcher, 'run', chain, '--input', task, '--home', home];
  const ours = await medianOf(rounds, () => timed(() => outputOf(command, server.env)));
  assert.equal(server.takeRequests().length, rounds, 'reprise run made the wrong number of calls');
  const { CARL } = peers;
  const carl =
    CARL && (await medianOf(rounds, () => timed(() => race(CARL, { document, rounds: 1, server, folder }))));
  return [againstCarl('`reprise run` of one model step, whole process', 'ms', ours, carl, 3)];
};
