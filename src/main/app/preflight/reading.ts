// How a run reads its files: what was chosen, what the chain remembers, and what cannot be had.
import { z } from 'zod';
import { pageListFor, type RunInputs } from '../../engine/run-inputs.ts';
import { runSettings } from '../../engine/run-settings.ts';
import type { RunFile, RunSetup } from '../../library/runs/setup.ts';
import { defineSetting, readSetting, updateSetting } from '../../library/settings.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { pagesOf, readPageList } from '../../reading/pages.ts';
import type { App } from '../app.ts';
import type { RunChoices } from './request.ts';
import type { RunSubject } from './subject.ts';

export type ReadingChoices = Pick<RunChoices, 'reading' | 'passageTokens' | 'pages'>;

const remembered = defineSetting(
  'reading',
  runSettings.pick({ reading: true, passageTokens: true }).extend({
    /** By a file's SHA-256, since the same pages of next month's report would be a guess. */
    pages: z.record(z.string(), z.string()).optional(),
  }),
  {},
);

/** The way in which the chain was last told to read, from the window. */
export function rememberedWay(app: App, chainId: string): Omit<ReadingChoices, 'pages'> {
  const { pages: _pages, ...way } = readSetting(app.library, remembered, chainId);
  return way;
}

const listsOf = (
  files: readonly RunFile[],
  entry: (file: RunFile) => [string, string | undefined],
): Record<string, string> =>
  Object.fromEntries(files.map(entry).filter((pair): pair is [string, string] => pair[1] !== undefined));

const choicesIn = ({ reading, passageTokens, pages }: RunInputs): string =>
  JSON.stringify([reading, passageTokens, pages]);

/** To repeat an old run just as it was is no new choice. */
export function rememberReading(
  app: App,
  { chainId, earlier }: RunSubject,
  { inputs, files }: RunSetup,
): void {
  if (chainId === undefined || (earlier && choicesIn(earlier.setup.inputs) === choicesIn(inputs))) return;
  const { reading, passageTokens } = inputs;
  const chosen = listsOf(files, ({ name, sha256 }) => [sha256, pageListFor(inputs, name)]);
  const ofOtherFiles = ([hash]: [string, string]): boolean => files.every(({ sha256 }) => sha256 !== hash);
  updateSetting(
    app.library,
    remembered,
    ({ pages = {} }) => ({
      reading,
      passageTokens,
      pages: { ...Object.fromEntries(Object.entries(pages).filter(ofOtherFiles)), ...chosen },
    }),
    chainId,
  );
}

/** Each choice from the request, else from the earlier run, else from the chain if the caller `remembers`. */
export function readingFor(
  app: App,
  { kind, chainId, earlier }: RunSubject,
  request: RunChoices,
  { files, remembers }: { files: readonly RunFile[]; remembers?: boolean },
): ReadingChoices {
  const before = earlier?.setup.inputs;
  const kept = remembers && chainId && kind !== 'resume' ? readSetting(app.library, remembered, chainId) : {};
  // An earlier run's pages of a file that this one lacks are no fault of this request.
  const inherited = listsOf(files, ({ name, sha256 }) => [
    name,
    before ? pageListFor(before, name) : kept.pages?.[sha256],
  ]);
  const pages = request.pages ?? inherited;
  const reading = request.reading ?? before?.reading ?? kept.reading;
  const inheritedTokens =
    reading === 'passages' && !request.reading ? (before ?? kept).passageTokens : undefined;
  return {
    reading,
    passageTokens: request.passageTokens ?? inheritedTokens,
    pages: Object.keys(pages).length > 0 ? pages : undefined,
  };
}

function checkPages(name: string, list: string, { files }: RunInputs): Finding | undefined {
  const file = files.find((given) => given.name.normalize() === name.normalize());
  if (!file)
    return finding('pages-file-unknown', { name, files: files.map((given) => given.name).join(', ') || '—' });
  const pages = pagesOf({ places: file.places ?? [] });
  if (pages.length === 0) return finding('pages-none', { name });
  const choice = readPageList(list, pages);
  if ('pages' in choice) return undefined;
  return choice.problem === 'not-a-list'
    ? finding('pages-not-a-list', { name, list })
    : finding('pages-not-there', { name, page: choice.page, count: pages.length });
}

export function checkReadingChoices(inputs: RunInputs): Finding[] {
  return [
    ...Object.entries(inputs.pages ?? {}).flatMap(([name, list]) => {
      const found = checkPages(name, list, inputs);
      return found ? { ...found, file: name } : [];
    }),
    ...(inputs.passageTokens && inputs.reading !== 'passages' ? [finding('passage-tokens-unused')] : []),
  ];
}
