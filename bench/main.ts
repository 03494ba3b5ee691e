import { mkdtemp, rm } from 'node:fs/promises';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildIfStale } from '../scripts/toolchain.js';
import { documentGrowth, pdfSpeed } from './documents.ts';
import { markdownTable, type Benchmark, type Figure } from './figures.ts';
import { largeLibrary } from './large-library.ts';
import { photoStall } from './photos.ts';
import { carl } from './programs.ts';
import { readingSpeed } from './reading.ts';
import { memorySteps, modelCalls, startUp } from './running.ts';
import { stalls } from './stalls.ts';

const benchmarks: Record<string, Benchmark> = {
  steps: memorySteps,
  calls: modelCalls,
  start: startUp,
  library: largeLibrary,
  stalls,
  pdf: pdfSpeed,
  growth: documentGrowth,
  reading: readingSpeed,
  photos: photoStall,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { chains: { type: 'string', default: '10000' }, pdf: { type: 'string' } },
});
const names = Object.keys(benchmarks);
const chosen = positionals.length > 0 ? positionals : names;
const unknown = chosen.find((name) => !names.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${names.join(', ')}.`);
  process.exit(2);
}

buildIfStale();
if (!carl) console.error('Skipping CARL, which is not installed. See docs/internals/performance.md.');

const figures: Figure[] = [];
for (const [name, measure] of Object.entries(benchmarks).filter(([name]) => chosen.includes(name))) {
  console.error(`Measuring ${name}…`);
  const folder = await mkdtemp(join(tmpdir(), 'reprise-bench-'));
  try {
    figures.push(...(await measure(folder, { chains: Number(values.chains), pdf: values.pdf })));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(
  `${cpus().length} cores of ${cpus()[0]?.model}, ${memory}, ${process.platform}, Node ${process.version}.\n`,
);
console.log(markdownTable(figures));
