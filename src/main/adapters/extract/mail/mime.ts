import PostalMime, { type Address, type Email } from 'postal-mime';
import { asBuffer, damaged, type Extraction } from '../extraction.ts';
import { htmlExtraction } from '../html/index.ts';
import { addressText, mailExtraction, type ReadAttachment } from './index.ts';

const headerOf = (mail: Email, name: string): string | undefined =>
  mail.headers.find(({ key }) => key === name)?.value;

async function parseWhole(bytes: Uint8Array): Promise<Email> {
  const mail = await PostalMime.parse(bytes, { forceRfc822Attachments: true });
  const [, quoted, bare] =
    /\bboundary=(?:"([^"]+)"|([^\s;]+))/i.exec(headerOf(mail, 'content-type') ?? '') ?? [];
  const boundary = quoted ?? bare;
  if (boundary && !asBuffer(bytes).includes(`--${boundary}--`)) throw damaged();
  return mail;
}

const listText = (addresses: Address[] = []): string =>
  addresses
    .flatMap((entry) => entry.group ?? [entry])
    .map(({ name, address }) => addressText(name, address))
    .join(', ');

/** A page packed like a mail (MHTML). It is what Confluence and many web programs export as `.doc`. */
export const readWebArchive = async (bytes: Uint8Array): Promise<Extraction> =>
  htmlExtraction((await parseWhole(bytes)).html ?? '');

export async function readEml(bytes: Uint8Array, readAttachment: ReadAttachment): Promise<Extraction> {
  const mail = await parseWhole(bytes);
  const headers = {
    From: listText(mail.from && [mail.from]),
    To: listText(mail.to),
    Cc: listText(mail.cc),
    Bcc: listText(mail.bcc),
    // As written, in the sender's time zone.
    Date: headerOf(mail, 'date'),
    Subject: mail.subject,
  };
  const attachments = mail.attachments
    .filter(({ related, mimeType }) => !(related && mimeType.startsWith('image/')))
    .map(({ filename, mimeType, content }, at) => ({
      name: filename ?? `${at + 1}${mimeType === 'message/rfc822' ? '.eml' : ''}`,
      bytes: typeof content === 'string' ? Buffer.from(content) : new Uint8Array(content),
    }));
  return mailExtraction({ headers, html: mail.html, plain: mail.text, attachments }, readAttachment);
}
