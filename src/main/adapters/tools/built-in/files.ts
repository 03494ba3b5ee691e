// Tools that read the text of the run's attached files. They never open a path, so they need no approval.
import type { Json, JsonObject } from '../../../chain/json.ts';
import type { PassagePort } from '../../../engine/ports/passages.ts';
import { pythonText, strip } from '../../../engine/python/text.ts';
import { namesOf, type ShownFile } from '../../../engine/run-inputs.ts';
import { RepriseError } from '../../../messages/errors/index.ts';
import { showExcerpt } from '../../../reading/excerpts.ts';
import { otherWordings } from '../../../reading/glossary.ts';
import { keepPages, pagesOf, readPageList, writePageList } from '../../../reading/pages.ts';
import type { DocumentPlace } from '../../../reading/places.ts';
import { createTermReader } from '../../../reading/terms.ts';
import { requiredText } from './arguments.ts';

/** With its last line, this fits what an agent is shown of an answer by default. */
export const defaultReadLength = 15_000;
const searchTokens = 2500;
const openingLength = 80;

const given = (value: Json | undefined): string => strip(pythonText(value ?? ''));
const comparable = (name: string): string => name.normalize().toLowerCase();

/** Generated chains write a file as a path, or with `@` before it. Only its last part counts. */
function fileCalled(path: string, files: readonly ShownFile[]): ShownFile {
  if (files.length === 0) throw new RepriseError('no-files-to-read');
  const names = files.map(({ name }) => name).join(', ');
  const lastPart = path.replace(/^.*[/\\]|^@/s, '');
  const ways: ((name: string) => boolean)[] = [
    (name) => !path || name.normalize() === path.normalize(),
    (name) => name.normalize() === lastPart.normalize(),
    (name) => comparable(name) === comparable(lastPart),
  ];
  const found = ways.map((fits) => files.filter((file) => namesOf(file).some(fits)));
  const [file, another] = found.find((some) => some.length > 0) ?? [];
  if (!file) throw new RepriseError('no-such-attached-file', { name: path, names });
  if (another) throw new RepriseError('attached-file-ambiguous', { names });
  if (file.imageUrl) throw new RepriseError('attached-file-is-picture', { name: file.name });
  return file;
}

function wholeNumber(args: JsonObject, name: string, least: number): number | undefined {
  const text = given(args[name]);
  if (!text) return undefined;
  if (!/^\d+$/.test(text) || Number(text) < least)
    throw new RepriseError('argument-not-whole', { name, least });
  return Number(text);
}

function textOfPages(file: ShownFile, list: string): string {
  if (!list) return file.text;
  const available = pagesOf(file);
  const choice = readPageList(list, available);
  if ('pages' in choice) return keepPages(file, choice.pages).text;
  if (available.length === 0) throw new RepriseError('attached-file-has-no-pages', { name: file.name });
  throw new RepriseError('attached-pages-unknown', {
    list,
    name: file.name,
    pages: writePageList(available),
  });
}

export function readFile(args: JsonObject, files: readonly ShownFile[]): string {
  const text = textOfPages(fileCalled(given(args.path), files), given(args.pages));
  const start = wholeNumber(args, 'offset', 0) ?? 0;
  if (start > 0 && start >= text.length) throw new RepriseError('offset-past-end', { length: text.length });
  let end = start + (wholeNumber(args, 'length', 1) ?? defaultReadLength);
  if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
  const slice = text.slice(start, end).toWellFormed();
  return end < text.length
    ? `${slice}\n…[${text.length - end} more characters: read on from offset ${end}]`
    : slice;
}

function summaryOf(file: ShownFile): string {
  const { name, text, imageUrl } = file;
  if (imageUrl) return `${name}: a picture`;
  const pages = pagesOf(file);
  const sizes = [
    `${text.length} characters`,
    `${text.trimEnd().split('\n').length} lines`,
    ...(pages.length > 0 ? [`pages ${writePageList(pages)}`] : []),
  ];
  return `${name}: ${sizes.join(', ')}`;
}

function placeLine(
  { text }: ShownFile,
  { kind, page, label, attachment, start, end }: DocumentPlace,
): string {
  // A page's first line only repeats its number.
  const body = text.slice(start, Math.min(end, start + 4 * openingLength)).replace(/^.*\n/, '');
  const opening = strip(body.replace(/\s+/g, ' ')).slice(0, openingLength).toWellFormed();
  const title = page === undefined ? `${kind}: ${label ?? ''}` : `${kind} ${page}: ${opening}`;
  return `- offset ${start}, ${attachment ? `${attachment}, ` : ''}${title}`.trimEnd();
}

/** Of several files it lists the sizes alone. */
export function outlineFile(args: JsonObject, files: readonly ShownFile[]): string {
  const path = given(args.path);
  if (!path && files.length > 1) return files.map(summaryOf).join('\n');
  const file = fileCalled(path, files);
  return [summaryOf(file), ...file.places.map((place) => placeLine(file, place))].join('\n');
}

export async function searchFiles(
  args: JsonObject,
  files: readonly ShownFile[],
  { choose, signal }: { choose: PassagePort; signal: AbortSignal },
): Promise<string> {
  const query = requiredText(args, 'query');
  const path = given(args.path);
  const searched = path ? [fileCalled(path, files)] : files.filter(({ imageUrl }) => !imageUrl);
  if (searched.length === 0) throw new RepriseError('no-files-to-read');
  const { excerpts } = await choose(searched, query, searchTokens, signal);
  // The ranking fills its room whatever it finds, and a search must be able to find nothing.
  const termsOf = createTermReader();
  const { wordings, statements } = otherWordings(query);
  const asked = new Set([query, ...wordings, ...statements].flatMap((text) => termsOf(text)));
  const hits = excerpts.filter(({ file, start, end }) =>
    termsOf(file.text.slice(start, end)).some((term) => asked.has(term)),
  );
  return hits.map(showExcerpt).join('\n\n') || `No passage found for: ${query}`;
}
