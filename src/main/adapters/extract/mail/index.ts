import { RepriseError } from '../../../messages/errors/index.ts';
import { note, type Note } from '../../../messages/notes/index.ts';
import type { Extraction, SourceFile } from '../extraction.ts';
import { writeHtml } from '../html/index.ts';
import { TextBuilder } from '../text-builder.ts';

/** `name` is the attachment's among the mail's places, where no two are alike. */
export type ReadAttachment = (file: SourceFile, name: string) => Promise<Extraction>;

export interface Mail {
  headers: Record<'From' | 'To' | 'Cc' | 'Bcc' | 'Date' | 'Subject', string | undefined>;
  html?: string;
  plain?: string;
  /** Without the pictures that are part of the body. */
  attachments: SourceFile[];
}

export const addressText = (name?: string, address?: string): string =>
  name && address && name !== address ? `${name} <${address}>` : name || address || '';

/** An attachment that is refused does not keep the rest of the mail from being read. */
function unread(error: unknown): undefined {
  if (!(error instanceof RepriseError)) throw error;
}

export async function mailExtraction(mail: Mail, readAttachment: ReadAttachment): Promise<Extraction> {
  const text = new TextBuilder();
  const warnings: Note[] = [];
  for (const [name, value = ''] of Object.entries(mail.headers)) text.aside(name, value);
  // The plain form of a body has lost its tables and struck text.
  if (mail.html) writeHtml(mail.html, text);
  else text.line(mail.plain ?? '');
  const counts = new Map<string, number>();
  for (const file of mail.attachments) {
    const namesakes = counts.get(file.name) ?? 0;
    counts.set(file.name, namesakes + 1);
    const name = namesakes > 0 ? `${file.name} (${namesakes + 1})` : file.name;
    text.part(`attachment ${name}`, { kind: 'section', label: name, attachment: name });
    const document = await readAttachment(file, name).catch(unread);
    if (!document || document.kind === 'image') {
      text.line('[not read]');
      warnings.push(note('attachment-not-read', { name }));
      continue;
    }
    text.attach(document, name);
    if (document.warnings.length > 0)
      warnings.push(note('attachment-has-warnings', { name }), ...document.warnings);
  }
  return { kind: 'mail', ...text.finish(), warnings };
}
