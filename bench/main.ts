import { mkdtemp, rm } from 'node:fs/promises';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { buildIfStale } from '../scripts/toolchain.js';
import { markdownTable, type Benchmark, type Figure } from './figures.ts';
import { peers } from './programs.ts';
import { eagerLines, memorySteps, modelCalls, startUp, trivialSteps } from './running.ts';
import { scale } from './scale.ts';

const benchmarks: Record<string, Benchmark> = {
  memory: memorySteps,
  trivial: trivialSteps,
  calls: modelCalls,
  eager: eagerLines,
  start: startUp,
  scale,
};

const names = Object.keys(benchmarks);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : names;
const unknown = chosen.find((name) => !names.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${names.join(', ')}.`);
  process.exit(2);
}

buildIfStale();
for (const [name, command] of Object.entries(peers))
  if (!command) console.error(`Skipping ${name}, which is not installed. See docs/performance.md.`);

const figures: Figure[] = [];
for (const [name, measure] of Object.entries(benchmarks).filter(([name]) => chosen.includes(name))) {
  console.error(`Measuring ${name}…`);
  const folder = await mkdtemp(join(tmpdir(), 'reprise-bench-'));
  try {
    figures.push(...(await measure(folder)));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(
  `${cpus().length} cores of ${cpus()[0]?.model}, ${memory}, ${process.platform}, Node ${process.version}.\n`,
);
console.log(markdownTable(figures));
