import { existsSync, readFileSync } from 'node:fs';
import UTIF from 'utif2';
import { describe, expect, it } from 'vitest';
import type { App } from '../../../src/main/app/app.ts';
import { countScans, readDocument } from '../../../src/main/app/documents/index.ts';
import { addScanLanguage } from '../../../src/main/app/documents/languages.ts';
import { findRectangles } from '../../../src/main/app/documents/rectangles.ts';
import { clientOf, testApp } from '../../support/app.ts';
import { pdfOf, print, russianData, scanOf, type TestPage } from '../../support/pdf.ts';
import { appWithChain, llmStep, runToEnd } from '../../support/runs.ts';

const notice = [
  'Notice of the rent review',
  'The yearly rent becomes $43,650 in March.',
  'Please keep this notice with your lease.',
];

const fileOf = (...pages: TestPage[]) => ({ name: 'scan.pdf', bytes: pdfOf(pages) });
const recognised = (app: App, file: ReturnType<typeof fileOf>) =>
  readDocument(app, file, undefined, { recognise: true });

function progressOf(app: App): number[] {
  const counts: number[] = [];
  app.live.recognitions.subscribe((_all, scan) => scan && counts.push(scan.done));
  return counts;
}

describe('a scan', { timeout: 120_000 }, () => {
  it('is recognised only when asked, once, in its place, and named', async () => {
    const app = testApp();
    const progress = progressOf(app);
    const file = fileOf({ draws: print(20, 20, 'A typed letter for $1,200.') }, { picture: scanOf(notice) });
    expect(await readDocument(app, file)).toMatchObject({
      pagesToRecognise: 1,
      warnings: [{ code: 'pages-to-recognise', params: { pages: '2' } }],
    });
    const others = [
      fileOf({ draws: print(20, 20, 'Typed') }),
      { name: 'half.pdf', bytes: file.bytes.subarray(0, 900) },
    ];
    expect(await countScans(app, [file, ...others])).toEqual({ files: 1, pages: 1 });
    expect(progress).toEqual([]);

    const document = await recognised(app, file);
    expect(document.text).toBe(
      `--- page 1 ---\nA typed letter for $1,200.\n\n--- page 2 ---\n${notice.join('\n')}`,
    );
    expect(document.places.map((place) => place.recognised)).toEqual([undefined, true]);
    expect(document.warnings).toMatchObject([{ code: 'pages-recognised', params: { pages: '2' } }]);
    expect(await readDocument(app, file)).toEqual(document);
    expect(await recognised(app, file)).toEqual(document);
    expect(progress).toEqual([0, 1]);

    const marked = async (figure: string) => {
      const start = document.text.indexOf(figure);
      const [found] = await findRectangles(app, file, document, { start, end: start + figure.length });
      return [found?.page, found?.rectangles.map(({ left, top }) => [left.toFixed(1), top.toFixed(1)])];
    };
    expect(await marked('$1,200')).toEqual([1, [['0.2', '0.0']]]);
    expect(await marked('$43,650')).toEqual([2, [['0.5', '0.3']]]);
  });

  it('is found inside a mail', async () => {
    const part = (type: string, body: string) =>
      `--b\nContent-Type: ${type}\nContent-Transfer-Encoding: base64\n\n${body}\n`;
    const attached = (page: TestPage) =>
      part('application/pdf; name=a.pdf', pdfOf([page]).toString('base64'));
    const parts = [
      attached({ draws: print(20, 20, 'First') }),
      attached({ picture: scanOf(notice) }),
      attached({ draws: print(20, 20, 'Last') }),
    ];
    const bytes = Buffer.from(
      `Subject: Rent\nContent-Type: multipart/mixed; boundary=b\n\n${parts.join('')}--b--\n`,
    );
    const { text, warnings } = await recognised(testApp(), { name: 'rent.eml', bytes });
    expect(text).toContain(`--- page 1 ---\n${notice.join('\n')}\n\n--- attachment a.pdf (3) ---`);
    expect(warnings).toMatchObject([{ code: 'pages-recognised', params: { pages: 'a.pdf (2): 1' } }]);
  });

  it('is read from a TIFF, and a cut-off one is refused', async () => {
    const canvas = scanOf(notice);
    const { data, width, height } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const bytes = Buffer.from(UTIF.encodeImage(new Uint8Array(data), width, height));
    const app = testApp();
    expect(await recognised(app, { name: 'fax', bytes })).toMatchObject({
      kind: 'tiff',
      text: `--- page 1 ---\n${notice.join('\n')}`,
    });
    await expect(recognised(app, { name: 'fax', bytes: bytes.subarray(0, 9000) })).rejects.toMatchObject({
      code: 'document-damaged',
    });
  });

  it('is only counted by preflight, and recognised by a run, which keeps its places', async () => {
    const files = { 'scan.pdf': pdfOf([{ picture: scanOf(notice) }]) };
    const { app, model, chain } = await appWithChain([llmStep(1, 'Find the rent')], { files });
    const progress = progressOf(app);
    const { findings } = await (await clientOf(app)).preflight.check({ chain });
    expect(findings.filter(({ file }) => file)).toMatchObject([{ severity: 'warning', file: 'scan.pdf' }]);
    expect(progress).toEqual([]);
    const { setup } = await runToEnd(app, { chain });
    expect(model.requests[0]?.text).toContain('$43,650');
    expect(setup.inputs.files[0]?.places).toMatchObject([{ page: 1, recognised: true }]);
    expect(setup.findings).toMatchObject([{ params: { cause: { code: 'pages-recognised' } } }]);
  });

  it('is read upside down', async () => {
    const { text } = await recognised(testApp(), fileOf({ picture: scanOf(notice, 180) }));
    expect(text).toContain(notice.join('\n'));
  });

  it('is not taken to be upright for one upright word', async () => {
    const picture = scanOf(notice, 90);
    const context = picture.getContext('2d');
    context.rotate(-Math.PI / 2);
    context.fillText('Copy', -190, -130);
    expect((await recognised(testApp(), fileOf({ picture }))).text).toContain('$43,650');
  });

  it('keeps its finished pages when it is cancelled', async () => {
    const app = testApp();
    const file = fileOf(...Array.from({ length: 3 }, () => ({ picture: scanOf(notice) })));
    const stop = app.live.recognitions.subscribe(
      (_all, scan) => scan?.done && app.live.recognitions.cancel(scan.id),
    );
    await expect(recognised(app, file)).rejects.toMatchObject({ code: 'scan-cancelled' });
    stop();
    expect(app.live.recognitions.list()).toEqual([]);
    const { pagesToRecognise } = await readDocument(app, file);
    expect(pagesToRecognise).toBeLessThan(3);
    const progress = progressOf(app);
    expect((await recognised(app, file)).text.match(/43,650/g)).toHaveLength(3);
    expect(progress[0]).toBe(3 - pagesToRecognise);
  });

  it('is refused if nothing can be read, with the languages that were tried', async () => {
    await expect(recognised(testApp(), fileOf({ picture: scanOf([]) }))).rejects.toMatchObject({
      code: 'document-scanned',
    });
  });

  it.skipIf(!existsSync(russianData))('is read anew once its language is added', async () => {
    const app = testApp();
    const lines = [
      'Договор аренды помещения',
      'Плата составляет 385 000 рублей в месяц.',
      'Стороны подписали два экземпляра.',
    ];
    const file = fileOf({ picture: scanOf(lines) }, { draws: print(20, 20, 'Annex') });
    expect((await recognised(app, file)).warnings.at(-1)?.code).toMatch(
      /^pages-(unreadable|poorly-recognised)$/,
    );
    await addScanLanguage(app, { name: 'rus.traineddata', bytes: readFileSync(russianData) });
    expect((await recognised(app, file)).text).toContain(lines.join('\n'));
  });
});
