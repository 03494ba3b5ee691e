// Adding, changing and removing a chain's examples.
import type { JsonObject } from '../../chain/json.ts';
import type { MatchWay } from '../../chain/match-ways.ts';
import { typedForm } from '../../chain/named-inputs.ts';
import { namesOf } from '../../engine/run-inputs.ts';
import { putBlob } from '../../library/blobs.ts';
import { filesOf } from '../../library/chains/files.ts';
import type { Example, ExampleContent } from '../../library/examples/example.ts';
import { deleteExample, examplesOf, insertExamples, putExample } from '../../library/examples/rows.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { fieldsOf, valueText } from '../../text/fields.ts';
import type { App } from '../app.ts';
import { getChain, type SavedChain } from '../chains/index.ts';
import { storeAhead, type GivenFile } from '../files/index.ts';
import { isSameName } from '../files/paths.ts';
import { readGivenFile } from '../files/saved-file.ts';
import { loadRun } from '../history/load.ts';
import { checkNamedValues, namedValuesFor } from '../preflight/named-inputs.ts';
import { refuseUnusable, usualMatch } from './match.ts';

export type { Example };
export type Added = ReturnType<typeof insertExamples>;

export interface Expectation {
  expected: string;
  /** By default, the one that suits what is expected. */
  match?: MatchWay;
}

export interface WrittenExample extends Expectation {
  /** By default, the chain's saved task. */
  input?: string;
  runtimeInput?: JsonObject;
  files?: GivenFile[];
}

const labelLength = 120;

const inOneLine = (text: string): string => text.replace(/\s+/g, ' ').slice(0, labelLength).toWellFormed();

/** Its files and values first, since examples that have any mostly share their task. */
export function labelOf({ input, options, files }: ExampleContent): string {
  const values = Object.values(options.runtimeInput ?? {}).map(typedForm);
  return inOneLine([...files.map(({ name }) => name), ...values, input].filter(Boolean).join(' · '));
}

/** The start of what is expected, with no JSON in it. */
export function briefOf({ expected, match }: ExampleContent): string {
  const fields = match === 'fields' ? fieldsOf(expected) : undefined;
  return inOneLine(
    fields?.map(([name, value]) => `${name}: ${valueText(value).replaceAll('\n', ', ')}`).join('; ') ??
      expected,
  );
}

export function listExamples(app: App, chainId: string): Example[] {
  return examplesOf(app.library, chainId);
}

function findExample(app: App, chainId: string, idOrPrefix: string): Example {
  const [found, another] = listExamples(app, chainId).filter(({ id }) => id.startsWith(idOrPrefix));
  if (!found || another || !idOrPrefix) throw new RepriseError('example-not-found', { id: idOrPrefix });
  return found;
}

function checked({ expected: written, match: chosen }: Expectation): Required<Expectation> {
  const expected = written.trim();
  const match = chosen ?? usualMatch(expected);
  refuseUnusable(expected, match);
  return { expected, match };
}

/** Without its files. An example that could never run is refused now, while its author is there to mend it. */
export async function contentFor(
  { document, task }: SavedChain,
  written: WrittenExample,
): Promise<ExampleContent> {
  const expectation = checked(written);
  const runtimeInput = namedValuesFor(document, written.runtimeInput);
  const blocker = (await checkNamedValues(document, runtimeInput)).find(
    ({ severity }) => severity === 'blocker',
  );
  if (blocker) throw new RepriseError(blocker);
  return { input: written.input ?? task, files: [], options: { runtimeInput }, ...expectation };
}

/** A window that shows tests hears of examples too. */
function change<Result>(app: App, write: () => Result): Promise<Result> {
  return app.library.whenFree(() => {
    const result = app.library.write(write);
    app.changes.publish('batches');
    return result;
  });
}

/** `store` belongs in the write that names the files. */
async function readFiles(
  app: App,
  given: GivenFile[] = [],
): Promise<{ files: Example['files']; store(): void }> {
  const read = await Promise.all(given.map(readGivenFile));
  const contents = read.map(({ content }) => content);
  await storeAhead(app, contents);
  return {
    files: read.map(({ name, content, encoding }, index) => ({
      name,
      sha256: content.sha256,
      standsFor: given[index]?.standsFor,
      encoding: encoding ?? undefined,
    })),
    store() {
      for (const { bytes, sha256 } of contents) putBlob(app.library, bytes, sha256);
    },
  };
}

export function addContents(app: App, chainId: string, contents: readonly ExampleContent[]): Promise<Added> {
  return change(app, () => insertExamples(app.library, chainId, contents));
}

export async function addExample(app: App, chainId: string, written: WrittenExample): Promise<Added> {
  const content = await contentFor(getChain(app, chainId), written);
  const given = await readFiles(app, written.files);
  return change(app, () => {
    given.store();
    return insertExamples(app.library, chainId, [{ ...content, files: given.files }]);
  });
}

/** Keeps all that the run was given, with its answer as the expected one unless another is given. */
export function addExampleFromRun(
  app: App,
  chainId: string,
  runId: string,
  { expected, match }: Partial<Expectation> = {},
): Promise<Added> {
  const { summary, setup, answer } = loadRun(app, runId);
  if (setup.chainText === null) throw new RepriseError('example-run-imported');
  if (expected === undefined && summary.status !== 'succeeded')
    throw new RepriseError('example-run-unfinished');
  const { input, runtimeInput, reading, passageTokens, pages } = setup.inputs;
  const names = setup.files.flatMap(namesOf);
  const hadAll = filesOf(app.library, chainId).every(({ name }) =>
    names.some((one) => isSameName(one, name)),
  );
  return addContents(app, chainId, [
    {
      input,
      files: setup.files.map(({ name, sha256, standsFor, encoding }) => ({
        name,
        sha256,
        standsFor,
        encoding,
      })),
      options: { runtimeInput, reading, passageTokens, pages, savedFiles: hadAll ? undefined : false },
      ...checked({ expected: expected ?? answer, match }),
    },
  ]);
}

/** `files` are added to those of its own that are named in `keptFiles`. Gives the example as it was. */
export async function editExample(
  app: App,
  chainId: string,
  id: string,
  { keptFiles, ...written }: WrittenExample & { keptFiles?: string[] },
): Promise<Example> {
  const before = findExample(app, chainId, id);
  const { input = before.input, runtimeInput = before.options.runtimeInput } = written;
  const content = await contentFor(getChain(app, chainId), { ...written, input, runtimeInput });
  const given = await readFiles(app, written.files);
  const kept = before.files.filter(
    ({ name }) =>
      (keptFiles?.includes(name) ?? true) && !given.files.some((file) => isSameName(file.name, name)),
  );
  const pages = Object.entries(before.options.pages ?? {}).filter(([name]) =>
    kept.some((file) => file.name === name),
  );
  const options = {
    ...before.options,
    ...content.options,
    pages: pages.length > 0 ? Object.fromEntries(pages) : undefined,
  };
  await change(app, () => {
    given.store();
    putExample(app.library, chainId, { ...before, ...content, options, files: [...kept, ...given.files] });
  });
  return before;
}

/** Gives the example. `restoreExample` can put it back for as long as the bin is not emptied. */
export function removeExample(app: App, chainId: string, idOrPrefix: string): Promise<Example> {
  return change(app, () => {
    const example = findExample(app, chainId, idOrPrefix);
    deleteExample(app.library, chainId, example.id);
    return example;
  });
}

export function restoreExample(app: App, chainId: string, example: Example): Promise<void> {
  return change(app, () => putExample(app.library, chainId, example));
}
