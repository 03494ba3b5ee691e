// Choosing passages and finding sources in a long report that has been read once.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { passagesInThread, sourcesInThread } from '../src/main/adapters/reading/index.ts';
import { openApp } from '../src/main/app/app.ts';
import { readDocument } from '../src/main/app/documents/index.ts';
import { reportOf } from './documents.ts';
import { amount, medianOf, timed, type Benchmark, type Figure } from './figures.ts';

const rounds = 7;

async function figureOf(work: string, measured: () => Promise<void>): Promise<Figure> {
  const stalls = monitorEventLoopDelay({ resolution: 1 });
  stalls.enable();
  const first = await timed(measured);
  const ms = await medianOf(rounds, () => timed(measured));
  stalls.disable();
  const stall = stalls.max / 1e6;
  return {
    work,
    reprise: `${amount(ms, 'ms')} (at first ${amount(first, 'ms')}; longest stall ${amount(stall, 'ms')})`,
    target: 'under 300 ms, with no stall of 50 ms',
    isMet: ms < 300 && stall < 50,
  };
}

export const readingSpeed: Benchmark = async (folder, { pdf }) => {
  const app = openApp({ home: join(folder, 'library'), env: {} });
  try {
    const file = { name: 'report.pdf', bytes: pdf ? await readFile(pdf) : reportOf(190) };
    const { places, text } = await readDocument(app, file);
    const lines = text.split('\n').map((line) => line.replace(/\s+/g, ' ').trim());
    const rows = lines.filter((line) => /^\p{L}.*\d,\d{3}/u.test(line));
    const quoted = rows.filter((_, index) => index % Math.ceil(rows.length / 20) === 0);
    const sentence = lines.find((line) => /^[\p{L} ]{60}/u.test(line)) ?? '';
    const answer = [...quoted, `It says “${sentence}” on 1 March 2027.`].join('\n\n');
    return [
      await figureOf(`Choosing 8,000 tokens of passages among ${places.length} pages`, async () => {
        const chosen = await passagesInThread([await readDocument(app, file)], sentence, 8000);
        assert.ok(chosen.text.length > 10_000);
      }),
      await figureOf(
        `Finding the sources of 20 rows, a quotation and a date in ${places.length} pages`,
        async () => {
          const claims = await sourcesInThread(answer, [await readDocument(app, file)], '');
          assert.ok(claims.filter(({ state }) => state === 'found').length >= quoted.length);
        },
      ),
    ];
  } finally {
    await app.close();
  }
};
