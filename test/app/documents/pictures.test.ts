import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, it } from 'vitest';
import { readDocument } from '../../../src/main/app/documents/index.ts';
import { loadRun } from '../../../src/main/app/history/load.ts';
import { blobs } from '../../../src/main/library/schema.ts';
import { testApp } from '../../support/app.ts';
import { appWithChain, llmStep, runToEnd, seeded } from '../../support/runs.ts';

function photoOf(width: number, height: number): Buffer {
  const canvas = createCanvas(width, height);
  const context = canvas.getContext('2d');
  const pixels = context.createImageData(width, height);
  const random = seeded(width);
  for (let at = 0; at < pixels.data.length; at += 1) pixels.data[at] = 128 + 127 * random();
  context.putImageData(pixels, 0, 0);
  return canvas.toBuffer('image/jpeg');
}

const bytesOf = (url = ''): Buffer => Buffer.from(url.slice(url.indexOf(',')), 'base64');

it('shows a model a large photo scaled down and upright', async () => {
  const photo = photoOf(2400, 1200);
  // What a phone held upright writes: turn this by a quarter.
  const exif = 'ffe10022457869660000' + '4d4d002a00000008' + '0001' + '011200030000000100060000' + '00000000';
  const bytes = Buffer.concat([photo.subarray(0, 2), Buffer.from(exif, 'hex'), photo.subarray(2)]);
  const { imageUrl } = await readDocument(testApp(), { name: 'site.jpg', bytes });
  const { width, height } = await loadImage(bytesOf(imageUrl));
  expect([width, height]).toEqual([1000, 2000]);
});

it('stores each picture once, and its scaled copy once, however often they are sent', async () => {
  const files = { 'large.jpg': photoOf(2400, 1200), 'small.jpg': photoOf(400, 300) };
  const { app, chain } = await appWithChain([llmStep(1, 'Describe'), llmStep(2, 'Count')], { files });
  const first = await runToEnd(app, { chain });
  await runToEnd(app, { rerun: first.summary.id });
  const [scaled, small] = loadRun(app, first.summary.id).setup.inputs.files.map(({ imageUrl }) =>
    bytesOf(imageUrl),
  );
  expect(small).toEqual(files['small.jpg']);
  const sizes = app.library.db
    .select()
    .from(blobs)
    .all()
    .map(({ sizeBytes }) => sizeBytes);
  expect(sizes.filter((size) => size > 10_000).sort((one, other) => one - other)).toEqual(
    [small, scaled, files['large.jpg']].map((bytes) => bytes?.length),
  );
});
