// One approval covers every start that a chain makes of one command line, or of one coding agent.
import { resolve } from 'node:path';
import { expandHome, isNetworkPath } from '../../adapters/paths.ts';
import type { Processes } from '../../adapters/processes/index.ts';
import type { OwnCommand, ProgramNeed, ProgramUse } from '../../engine/ports/programs.ts';
import { commandLine, withNothingHidden } from '../../engine/programs/words.ts';
import { approvable, type ApprovalRequest } from './approvables.ts';

/** A use with the full paths of its program and its folder. */
export interface FoundProgram {
  file: string;
  folder: string | null;
  request: ApprovalRequest;
}

export const fullPath = (path: string): string => resolve(expandHome(path));

/** Undefined for a command that the user has not defined. */
export function useFor(need: ProgramNeed, commands: readonly OwnCommand[]): ProgramUse | undefined {
  if ('words' in need) return need;
  const { commandId, ...use } = need;
  const words = commands.find(({ id }) => id === commandId)?.command;
  return words && { ...use, words };
}

async function withFullPaths(use: ProgramUse, processes: Processes): Promise<ProgramUse | undefined> {
  const [written = '', ...rest] = use.words;
  const file = isNetworkPath(written) ? written : await processes.find(expandHome(written));
  return file === undefined
    ? undefined
    : { ...use, words: [file, ...rest], folder: use.folder && fullPath(use.folder) };
}

/** An agent's options may hold whole prompts, so they go with the details. */
const subjectOf = ({ kind, words }: ProgramUse): string =>
  commandLine(kind === 'agent' ? words.slice(0, 1) : words);

/** Under the chain's own keys. A script or a task is indented, so that it cannot pass for anything else. */
function detailsOf({ kind, words, text, env, folder, feeds }: ProgramUse): string[] {
  const isAgent = kind === 'agent';
  const lines = text === null ? [] : withNothingHidden(text).replace(/\n$/, '').split('\n');
  return [
    ...(isAgent ? [commandLine(words)] : []),
    ...(text === null ? [] : [isAgent ? 'task:' : 'commands:', ...lines.map((line) => `    ${line}`)]),
    ...(folder === null ? [] : [`${isAgent ? 'cwd' : 'working_dir'}: ${commandLine([folder])}`]),
    ...Object.entries(env).map(([name, value]) => `env: ${commandLine([name])}=${commandLine([value])}`),
    ...feeds.map(({ key, source }) => withNothingHidden(`${key} ← ${source}`).replaceAll('\n', '\\n')),
  ];
}

const coveredOf = ({ kind, words, text, env, folder, gaps, feeds }: ProgramUse): string =>
  JSON.stringify([kind, words, text, env, folder, gaps, feeds]);

/** Gives undefined for a program that is not installed. `usesOfChain` is asked once, when it is first needed. */
export function programFinder(
  processes: Processes,
  usesOfChain: () => ProgramUse[],
): (use: ProgramUse) => Promise<FoundProgram | undefined> {
  let surveyed: Promise<(ProgramUse | undefined)[]> | undefined;
  return async (written) => {
    const use = await withFullPaths(written, processes);
    if (!use) return undefined;
    const subject = subjectOf(use);
    surveyed ??= Promise.all(usesOfChain().map((each) => withFullPaths(each, processes)));
    const alike = (await surveyed).flatMap((other) => (other && subjectOf(other) === subject ? [other] : []));
    const uses = [...alike, use];
    const distinct = new Map(uses.map((each) => [coveredOf(each), detailsOf(each)]));
    const details = [...distinct.values()]
      .filter((lines) => lines.length > 0)
      .flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
    const request = approvable('program', subject, [...distinct.keys()].sort(), details);
    const unenforced = [...new Set(uses.flatMap(({ gaps }) => gaps))];
    if (unenforced.length > 0) request.unenforced = unenforced;
    return { file: use.words[0] ?? '', folder: use.folder, request };
  };
}
