// Running chains, side by side with CARL.
import assert from 'node:assert/strict';
import { readdirSync, statSync } from 'node:fs';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openApp } from '../src/main/app/app.ts';
import { listRuns } from '../src/main/app/history/list.ts';
import { loadRun } from '../src/main/app/history/load.ts';
import { textOf } from '../src/main/log/chat.ts';
import { promptOf } from '../src/main/log/prompts.ts';
import { memoryLine, modelLine, task } from './chains.ts';
import { amount, medianOf, timed, type Benchmark, type Figure } from './figures.ts';
import { startModelServer } from './model-server.ts';
import { carl, launcher, outputOf, reprise } from './programs.ts';
import { race, type Finish } from './race.ts';

/** A row whose target is a fraction of CARL's figure. */
function againstCarl(
  work: string,
  unit: string,
  ours: number,
  theirs: number | undefined,
  times: number,
): Figure {
  return {
    work,
    reprise: amount(ours, unit),
    carl:
      theirs === undefined ? 'not installed' : `${amount(theirs, unit)} (${amount(theirs / ours, 'times')})`,
    target: `${times} times less than CARL`,
    isMet: theirs === undefined ? undefined : theirs >= ours * times,
  };
}

export const memorySteps: Benchmark = async (folder) => {
  using server = await startModelServer();
  const course = { document: memoryLine(2000), rounds: 5, server, folder };
  const ours = await race(reprise, course);
  const theirs = carl && (await race(carl, course));
  return [againstCarl('A line of 2,000 memory steps', 'ms', ours.ms, theirs?.ms, 10)];
};

/** The reserve is room that any library keeps free, whatever it holds. */
function megabytesIn(folder: string): number {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && entry.name !== 'library.reserve',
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
  const course = { document: modelLine(200), rounds: 3, server, folder, keepsRecord: true };
  const ours = await race(reprise, course);
  const theirs = carl && (await race(carl, course));
  const single = await race(reprise, { ...course, rounds: 1 });
  const [ourDisk, carlDisk] = [megabytesIn(single.folder), theirs && megabytesIn(theirs.folder)];
  await checkPromptsAreStored(single);
  return [
    againstCarl('A line of 200 model calls', 'ms', ours.ms, theirs?.ms, 4),
    againstCarl('The disk that this run takes, with every prompt', 'MB', ourDisk, carlDisk, 20),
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
  const timeOnce = (contender: string[]): Promise<number> =>
    medianOf(rounds, () => timed(() => race(contender, { document, rounds: 1, server, folder })));
  const theirs = carl && (await timeOnce(carl));
  return [againstCarl('`reprise run` of one model step, whole process', 'ms', ours, theirs, 3)];
};
