import { createRequire } from 'node:module';
import { decompressRTF } from '@kenjiuno/decompressrtf';
import iconv from 'iconv-lite';
import { damaged, type Extraction } from '../extraction.ts';
import { decodeText } from '../text.ts';
import { addressText, mailExtraction, type ReadAttachment } from './index.ts';

// Node and bundlers disagree on what this CommonJS package's default export is.
const require = createRequire(import.meta.url);
const { default: MsgReader } = require('@kenjiuno/msgreader') as typeof import('@kenjiuno/msgreader');

function open(bytes: Uint8Array, ansiEncoding?: string): InstanceType<typeof MsgReader> {
  const reader = new MsgReader(new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  reader.parserConfig = { ansiEncoding };
  return reader;
}

export async function readMsg(bytes: Uint8Array, readAttachment: ReadAttachment): Promise<Extraction> {
  // An older message names the code page of its texts only among them.
  const { messageCodepage, internetCodepage } = open(bytes).getFileData();
  const codePage = `cp${messageCodepage ?? internetCodepage}`;
  const reader = open(bytes, iconv.encodingExists(codePage) ? codePage : undefined);
  const mail = reader.getFileData();
  if (mail.error) throw damaged();
  const recipients = (type: string): string | undefined =>
    mail.recipients
      ?.filter(({ recipType = 'to' }) => recipType === type)
      .map(({ name, smtpAddress, email }) => addressText(name, smtpAddress ?? email))
      .join(', ');
  const headers = {
    From: addressText(mail.senderName, mail.senderSmtpAddress ?? mail.senderEmail),
    To: recipients('to'),
    Cc: recipients('cc'),
    Bcc: recipients('bcc'),
    Date: mail.clientSubmitTime ?? mail.messageDeliveryTime,
    Subject: mail.subject,
  };
  const attachments = (mail.attachments ?? [])
    .filter(({ attachmentHidden }) => !attachmentHidden)
    .map((attachment) => reader.getAttachment(attachment))
    .map(({ fileName, content }, at) => ({ name: fileName || String(at + 1), bytes: content }));
  const html = mail.bodyHtml ?? (mail.html && (await decodeText(mail.html)).text);
  // Outlook often keeps a body's formatting only as RTF, and the plain form has lost its tables and struck text.
  const rtf = !html && mail.compressedRtf && Buffer.from(decompressRTF([...mail.compressedRtf]));
  if (rtf && (!mail.body || /\\(?:strike|super|sub|trowd)\b/.test(rtf.toString('latin1'))))
    return mailExtraction(
      { headers, attachments: [{ name: 'body.rtf', bytes: rtf }, ...attachments] },
      readAttachment,
    );
  return mailExtraction({ headers, html, plain: mail.body, attachments }, readAttachment);
}
