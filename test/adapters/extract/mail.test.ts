import { expect, it } from 'vitest';
import { compoundFileOf, fixture, read } from './support.ts';

const attached = (name: string, bytes: Buffer) =>
  `--b\nContent-Type: application/octet-stream\nContent-Disposition: attachment; filename="${name}"\nContent-Transfer-Encoding: base64\n\n${bytes.toString('base64')}`;

it('reads a mail and each attachment, and names one that it cannot', async () => {
  const mail = [
    'From: Sales <sales@example.org>\nSubject: =?utf-8?B?0JTQsA==?=\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n',
    '--b\nContent-Type: text/html\n\n<p>Pay in <s>60</s> 30 days</p>',
    attached('stock.ods', fixture('stock.ods')),
    attached('stock.ods', fixture('stock.ods').subarray(0, 900)),
    '--b--',
  ].join('\n');
  const { kind, text, places, warnings } = await read(mail);
  expect(kind).toBe('mail');
  expect(text).toContain(
    'From: Sales <sales@example.org>\nSubject: Да\nPay in ~~60~~ 30 days\n\n--- attachment stock.ods ---',
  );
  const sheet = places.find((place) => place.kind === 'sheet')!;
  expect(sheet.attachment).toBe('stock.ods');
  expect(text.slice(sheet.start, sheet.end)).toMatch(/^--- sheet Stock ---\n.*Hinge/s);
  expect(warnings).toEqual([{ code: 'attachment-not-read', params: { name: 'stock.ods (2)' } }]);
});

it('leaves a memo that only looks like a mail as text', async () => {
  expect((await read('From: Sales\nTo: All\n\nHello', 'memo.txt')).kind).toBe('text');
});

it("reads Outlook's mail with its attachment", async () => {
  const unicode = (text: string) => Buffer.from(text, 'utf16le');
  const message = compoundFileOf({
    '__properties_version1.0': Buffer.alloc(32),
    '__substg1.0_0037001F': unicode('Счёт'),
    '__substg1.0_1000001F': unicode('Во вложении.'),
    '__attach_version1.0_#00000000/__substg1.0_3707001F': unicode('a.txt'),
    '__attach_version1.0_#00000000/__substg1.0_37010102': Buffer.from('12'),
  });
  expect(await read(message)).toMatchObject({
    kind: 'mail',
    text: 'Subject: Счёт\nВо вложении.\n\n--- attachment a.txt ---\n12',
  });
});

it("takes the formatted body of Outlook's mail where the plain one would mislead", async () => {
  const rtf = Buffer.from(String.raw`{\rtf1 Pay {\strike 60}30}`);
  const sizes = Buffer.from(new Uint32Array([rtf.length + 12, rtf.length]).buffer);
  const message = compoundFileOf({
    '__properties_version1.0': Buffer.alloc(32),
    '__substg1.0_1000001F': Buffer.from('Pay 6030', 'utf16le'),
    // MELA marks RTF that is stored as it is.
    '__substg1.0_10090102': Buffer.concat([sizes, Buffer.from('MELA\0\0\0\0'), rtf]),
  });
  expect((await read(message)).text).toBe('--- attachment body.rtf ---\nPay ~~60~~30');
});
