// How long a run with many large photos holds the app's thread, which in Electron is the window's.
import { createCanvas } from '@napi-rs/canvas';
import assert from 'node:assert/strict';
import { randomFillSync } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { openApp } from '../src/main/app/app.ts';
import { blockedBy, startRun } from '../src/main/app/runs/index.ts';
import { modelLine, task } from './chains.ts';
import { amount, type Benchmark } from './figures.ts';
import { startModelServer } from './model-server.ts';

/** Twelve megapixels of noise, which is 5 MB or more. */
function photo(): Buffer {
  const canvas = createCanvas(4000, 3000);
  const context = canvas.getContext('2d');
  const pixels = context.createImageData(canvas.width, canvas.height);
  randomFillSync(pixels.data);
  context.putImageData(pixels, 0, 0);
  return canvas.toBuffer('image/jpeg', 80);
}

export const photoStall: Benchmark = async (folder) => {
  using server = await startModelServer();
  const files = Array.from({ length: 30 }, (_, index) => ({ path: join(folder, `photo-${index}.jpg`) }));
  for (const { path } of files) await writeFile(path, photo());
  const chain = join(folder, 'chain.json');
  await writeFile(chain, JSON.stringify(modelLine(1)));
  const app = openApp({ home: join(folder, 'library'), env: server.env });
  const stalls = monitorEventLoopDelay();
  try {
    stalls.enable();
    const start = await startRun(app, { chain, input: task, files });
    if (!start.started) throw blockedBy(start.report);
    assert.equal((await start.ended).summary.status, 'succeeded');
    stalls.disable();
  } finally {
    await app.close();
  }
  const [ms, sent] = [stalls.max / 1e6, (server.takeRequests()[0]?.length ?? 0) / 1e6];
  return [
    {
      work: 'The longest stall in a run with 30 photos of 5 MB',
      reprise: `${amount(ms, 'ms')} (${amount(sent, 'MB')} sent)`,
      target: 'under 100 ms',
      isMet: ms < 100,
    },
  ];
};
