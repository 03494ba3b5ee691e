// Reading documents, beside pdftotext and MarkItDown.
import { utils, write } from '@e965/xlsx';
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openApp } from '../src/main/app/app.ts';
import { readDocument } from '../src/main/app/documents/index.ts';
import { pdfOf, print } from '../test/support/pdf.ts';
import { amount, medianOf, timed, type Benchmark, type Figure } from './figures.ts';
import { launcher, outputOf } from './programs.ts';
import { prose, word } from './prose.ts';

const rounds = 3;

/** Each page is half prose and half table, with about as many characters as an annual report's. */
export function reportOf(pages: number): Buffer {
  const lineOf = (page: number, line: number): string => {
    const y = 12 + 6 * line;
    if (line < 23) return print(20, y, prose(`${page} ${line}`, 140), 5);
    const figures = [150, 220, 290, 360].map((x) => print(x, y, (x * line * page).toLocaleString('en'), 5));
    return print(20, y, word(page + line), 5) + figures.join('');
  };
  const drawingOf = (page: number): string =>
    Array.from({ length: 46 }, (_, line) => lineOf(page, line)).join('');
  return pdfOf(Array.from({ length: pages }, (_, index) => ({ draws: drawingOf(index + 1) })));
}

function workbookOf(rows: number): Buffer {
  const cells = Array.from({ length: rows }, (_, row) => [row, word(row), word(7 * row), row / 4, 3 * row]);
  const book = utils.book_new(utils.aoa_to_sheet(cells, { dense: true }));
  return write(book, { type: 'buffer', bookSST: true, compression: true }) as Buffer;
}

const timeOf = (command: string[]): Promise<number> =>
  medianOf(rounds, () =>
    timed(async () => assert.ok((await outputOf(command)).length > 1000, `${command[0]} read nothing`)),
  );

/** Undefined if the program is not on PATH. */
const peerTime = async (program: string, ...args: string[]): Promise<number | undefined> =>
  spawnSync(program, ['--help']).error ? undefined : timeOf([program, ...args]);

const inSeconds = (ms: number | undefined): string =>
  ms === undefined ? 'not installed' : amount(ms / 1000, 's');

async function secondReading(home: string, path: string): Promise<{ ms: number; pages: number }> {
  const app = openApp({ home, env: {} });
  try {
    const file = { name: 'report.pdf', bytes: await readFile(path) };
    const { places } = await readDocument(app, file);
    return { ms: await medianOf(rounds, () => timed(() => readDocument(app, file))), pages: places.length };
  } finally {
    await app.close();
  }
}

export const pdfSpeed: Benchmark = async (folder, { pdf }) => {
  const [path, home] = [pdf ?? join(folder, 'report.pdf'), join(folder, 'library')];
  if (!pdf) await writeFile(path, reportOf(190));
  const ours = await timeOf([process.execPath, launcher, 'extract', path, '--home', home]);
  const poppler = await peerTime('pdftotext', '-layout', path, '-');
  const markItDown = await peerTime('markitdown', path);
  const again = await secondReading(home, path);
  return [
    {
      work: `\`reprise extract\` of a PDF of ${again.pages} pages`,
      reprise: inSeconds(ours) + (poppler ? ` (${amount(ours / poppler, 'times')} pdftotext's)` : ''),
      peers: `pdftotext: ${inSeconds(poppler)}; MarkItDown: ${inSeconds(markItDown)}`,
      target: "at most 5 times pdftotext's",
      isMet: poppler === undefined ? undefined : ours <= 5 * poppler,
    },
    {
      work: 'The same PDF again, in a library',
      reprise: amount(again.ms, 'ms'),
      target: 'under 100 ms',
      isMet: again.ms < 100,
    },
  ];
};

async function costOf(path: string, bytes: Buffer): Promise<{ ms: number; megabytes: number }> {
  await writeFile(path, bytes);
  const sayPeak =
    'data:text/javascript,process.on("exit",()=>process.getBuiltinModule("fs").writeSync(2,`\\n${process.resourceUsage().maxRSS}`))';
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['--import', sayPeak, launcher, 'extract', path], {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  assert.equal(status, 0, stderr);
  return { ms: performance.now() - start, megabytes: Number(/\d+$/.exec(stderr)) / 1024 };
}

async function growthOf(
  path: string,
  make: (size: number) => Buffer,
  size: number,
  unit: string,
): Promise<Figure> {
  const small = await costOf(path, make(size / 10));
  const large = await costOf(path, make(size));
  const shown = ({ ms, megabytes }: typeof small): string => `${inSeconds(ms)}, ${amount(megabytes, 'MB')}`;
  return {
    work: `Reading ${amount(size / 10, unit)}, then ${amount(size, unit)}`,
    reprise: `${shown(small)}; ${shown(large)}`,
    target: 'at most 10 times the time and memory',
    isMet: large.ms <= 10 * small.ms && large.megabytes <= 10 * small.megabytes,
  };
}

export const documentGrowth: Benchmark = async (folder) => [
  await growthOf(join(folder, 'report.pdf'), reportOf, 3000, 'pages'),
  await growthOf(join(folder, 'ledger.xlsx'), workbookOf, 200_000, 'rows'),
];
