import type { ImportReport } from './job.ts';

interface Tally {
  added: number;
  /** Those that the library already had. */
  known: number;
  firstId?: string;
  lastId?: string;
}

/** A report with its chains and runs counted. Sending a hundred thousand entries takes more memory than importing them. */
export interface ImportSummary extends Omit<ImportReport, 'chains' | 'runs'> {
  chains: Tally;
  runs: Tally;
}

/** A chain can be met in several files. The first meeting says whether it is new. */
export function distinctChains({ chains }: ImportReport): ImportReport['chains'] {
  return [...Map.groupBy(chains, ({ id }) => id).values()].flatMap((meetings) => meetings.slice(0, 1));
}

function tally(entries: readonly { id: string; added: boolean }[]): Tally {
  const added = entries.filter((entry) => entry.added).length;
  return { added, known: entries.length - added, firstId: entries[0]?.id, lastId: entries.at(-1)?.id };
}

export function summariseImport(report: ImportReport): ImportSummary {
  return { ...report, chains: tally(distinctChains(report)), runs: tally(report.runs) };
}
