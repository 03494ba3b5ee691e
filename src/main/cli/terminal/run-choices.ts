import { buffer } from 'node:stream/consumers';
import { readNamedFile } from '../../app/documents/from-path.ts';
import { decodeText } from '../../app/documents/index.ts';
import { naming } from '../../app/files/read.ts';
import { givenRunChoices, type RunChoices } from '../../app/preflight/request.ts';
import type { RunFlags } from './run-options.ts';

async function readTask(path: string): Promise<string> {
  const bytes = path === '-' ? await buffer(process.stdin) : await readNamedFile(path);
  return (await naming(path, decodeText(bytes))).text;
}

function givenFiles({ file = [], fileAs = [] }: RunFlags): RunChoices['files'] {
  return [...file.map((path) => ({ path })), ...fileAs];
}

export async function runChoicesOf(flags: RunFlags): Promise<RunChoices> {
  return {
    ...givenRunChoices(flags),
    input: flags.inputFile === undefined ? flags.input : await readTask(flags.inputFile),
    runtimeInput: (flags.inputJson ?? flags.set) && { ...flags.inputJson, ...flags.set },
    files: givenFiles(flags),
    events: flags.event,
    failFast: flags.keepGoing ? false : flags.failFast,
    historyLimits: { maxEntries: flags.maxHistoryEntries, strategy: flags.trimStrategy },
    budget: { maxTokens: flags.maxTokensTotal, maxCost: flags.maxCost },
    toolFiles: flags.tools,
    answers: flags.answer,
  };
}
