import { createHash } from 'node:crypto';
import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { SkillSource } from '../../engine/ports/skills.ts';
import { labelOf } from '../../engine/skills/source.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { expandHome, isNetworkPath } from '../paths.ts';
import type { Processes } from '../processes/index.ts';
import { isSkillFolder } from './folder.ts';

export type RemoteSource = Extract<SkillSource, { kind: 'remote' }>;

export interface SkillPlaces {
  processes: Processes;
  /** The folder of fetched skills. */
  downloads: string;
}

export function downloadFolder({ url, ref, subdirectory }: RemoteSource, downloads: string): string {
  const key = createHash('sha256').update(JSON.stringify([url, ref, subdirectory]));
  return join(downloads, key.digest('hex').slice(0, 24));
}

// Only the top package is looked up: asking for a dotted name would import, and so run, its parents.
const findPackage = `
import sys
sys.path[:] = [entry for entry in sys.path if entry]
import importlib.util, os
sys.path.append(sys.argv[2])
spec = importlib.util.find_spec(sys.argv[1])
if spec: print("\\n".join(spec.submodule_search_locations or [os.path.dirname(spec.origin)]))
`;

async function packageFolders(name: string, subpath: string | null, processes: Processes): Promise<string[]> {
  const [top = '', ...rest] = name.split('.');
  const { stdout } = await processes.run(await processes.python(), ['-c', findPackage, top, process.cwd()], {
    cwd: tmpdir(),
    env: { PYTHONIOENCODING: 'utf-8' },
    signal: AbortSignal.timeout(30_000),
  });
  const folders = stdout.split(/\r?\n/).filter(Boolean);
  return folders.flatMap((folder) => [
    join(folder, ...rest, subpath ?? ''),
    join(folder, ...rest, 'skills', name),
  ]);
}

async function candidatesFor(
  source: Exclude<SkillSource, RemoteSource>,
  processes: Processes,
): Promise<string[]> {
  if (source.kind === 'path') {
    // A chain that was written on Windows names the same folder elsewhere.
    const spellings = [source.path, source.path.replaceAll('\\', '/')];
    return [...new Set(spellings.map((path) => resolve(expandHome(path))))];
  }
  if (source.kind === 'package') return packageFolders(source.package, source.subpath, processes);
  const usual = ['.', processes.env.HOME ?? homedir()].flatMap((base) =>
    ['.agents', '.claude'].map((folder) => join(base, folder, 'skills')),
  );
  return [...source.searchPaths, ...usual].map((folder) => resolve(expandHome(folder), source.name));
}

/** The skill's folder. That of a remote skill is there only once it has been fetched. */
export async function locateSkill(
  source: SkillSource,
  { processes, downloads }: SkillPlaces,
): Promise<string> {
  if (source.kind === 'remote') return downloadFolder(source, downloads);
  const candidates = await candidatesFor(source, processes);
  const folder = candidates.find((candidate) => !isNetworkPath(candidate) && isSkillFolder(candidate));
  if (folder) return folder;
  if (candidates.length === 0) throw new RepriseError('skill-package-missing', { skill: labelOf(source) });
  throw new RepriseError('skill-not-found', { skill: labelOf(source), places: candidates.join(', ') });
}
