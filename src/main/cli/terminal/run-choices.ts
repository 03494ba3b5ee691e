import { readNamedFile } from '../../app/documents/from-path.ts';
import { decodeText } from '../../app/documents/index.ts';
import { readGivenFile } from '../../app/files/saved-file.ts';
import { givenRunChoices, type RunChoices } from '../../app/preflight/request.ts';
import type { RunFlags } from './run-options.ts';

async function readTask(path: string): Promise<string> {
  return (await decodeText(await readNamedFile(path))).text;
}

async function givenFiles({ file, fileAs }: RunFlags): Promise<RunChoices['files']> {
  const byPath = file?.map((path) => ({ path }));
  if (!fileAs) return byPath;
  const renamed = fileAs.map(async ({ name, path }) => ({
    name,
    bytes: (await readGivenFile({ path })).content.bytes,
  }));
  return [...(byPath ?? []), ...(await Promise.all(renamed))];
}

export async function runChoicesOf(flags: RunFlags): Promise<RunChoices> {
  return {
    ...givenRunChoices(flags),
    input: flags.inputFile === undefined ? flags.input : await readTask(flags.inputFile),
    files: await givenFiles(flags),
    events: flags.event,
    failFast: flags.keepGoing ? false : flags.failFast,
    historyLimits: { maxEntries: flags.maxHistoryEntries, strategy: flags.trimStrategy },
    budget: { maxTokens: flags.maxTokensTotal, maxCost: flags.maxCost },
    toolFiles: flags.tools,
    answers: flags.answer,
  };
}
