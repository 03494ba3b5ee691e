// What each step read of the files, from the requests that were answered.
import type { FileRead, ReadingWay, RequestReading } from './events.ts';
import { topStepOf } from './ids.ts';
import type { Effect, RunView } from './run-view.ts';

export type Reading = {
  way: ReadingWay;
  files: FileRead[];
};

export const readingOfEffect = ({ call }: Effect): RequestReading | undefined =>
  call.kind === 'model' ? call.reading : undefined;

/** A request whose reply is joined with others, and so is not the step's own. */
export function isInterim(effect: Effect): boolean {
  const reading = readingOfEffect(effect);
  return Boolean(reading?.part ?? reading?.joining);
}

/** One entry for each file, with all its pages in ascending order. */
export function mergeByName<File extends Pick<FileRead, 'name' | 'pages'>>(files: readonly File[]): File[] {
  const merged = new Map<string, File>();
  for (const file of files) {
    const pages = new Set([...(merged.get(file.name)?.pages ?? []), ...file.pages]);
    merged.set(file.name, { ...file, pages: [...pages].toSorted((a, b) => a - b) });
  }
  return [...merged.values()];
}

/** One entry for each way in which these requests read. Those that held everything have none. */
export function readingsOf(effects: readonly Effect[]): Reading[] {
  const answered = effects.filter(({ end }) => end && !end.error);
  const byWay = Map.groupBy(
    answered.flatMap((effect) => readingOfEffect(effect) ?? []),
    ({ way }) => way,
  );
  return Array.from(byWay, ([way, requests]) => ({
    way,
    files: mergeByName(requests.flatMap(({ files }) => files)),
  }));
}

/** The files of which some step saw only passages or some pages, with all the pages that such steps saw. */
export function partlyRead({ effects }: Pick<RunView, 'effects'>): {
  byPassages: boolean;
  files: FileRead[];
} {
  const readings = readingsOf([...effects.values()]);
  const files = readings.flatMap(({ way, files: own }) =>
    own.filter(({ pages, of }) => way === 'passages' || pages.length < of),
  );
  return { byPassages: readings.some(({ way }) => way === 'passages'), files: mergeByName(files) };
}

/** What a nested chain read counts for the step of the top chain that holds it. */
export function readingsByStep({ effects }: Pick<RunView, 'effects'>): (Reading & { step: number })[] {
  return [...Map.groupBy(effects.values(), ({ execution }) => topStepOf(execution))]
    .toSorted(([a], [b]) => a - b)
    .flatMap(([step, own]) => readingsOf(own).map((reading) => ({ step, ...reading })));
}

/** How far a step has come with its parts. A step that asks several questions reads them for each. */
export function partsDone(effects: readonly Effect[]): { done: number; of: number } | undefined {
  const parts = effects.flatMap((effect) => {
    const { call, end } = effect;
    const part = readingOfEffect(effect)?.part;
    if (!part || call.kind !== 'model') return [];
    // Each level of halving is one more dot in the number.
    const share = end && !end.error ? 2 ** (1 - part.number.split('.').length) : 0;
    return [[call.purpose, { ...part, share }] as const];
  });
  // Of a request's attempts, the last counts.
  const latest = [...new Map(parts).values()];
  if (latest.length === 0) return undefined;
  const total = (amounts: number[]): number => amounts.reduce((sum, amount) => sum + amount, 0);
  return {
    done: Math.floor(total(latest.map(({ share }) => share))),
    of: total(latest.filter(({ number }) => number === '1').map(({ of }) => of)),
  };
}
