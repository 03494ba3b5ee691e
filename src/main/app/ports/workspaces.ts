// The folders in which a run's skills work. The steps that a rerun reuses name files in the earlier run's folder, so
// the rerun borrows that folder: it may read it, and keeps it from being removed.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256Of } from '../../library/blobs.ts';
import { runWithId } from '../../library/runs/rows.ts';
import type { App } from '../app.ts';

/** A run's list of borrowed folders lies beside its own, where no skill can write to it. */
const listSuffix = '.borrows';

/** An imported run brings its own id, which must never be taken for a path. */
const nameOf = (run: string): string => (/^[\w-]+$/.test(run) ? run : sha256Of(run));
const pathOf = ({ home }: App, name = ''): string => join(home, 'workspaces', name);

/** The names of the folders that a run uses, its own first. */
function usedBy(app: App, run: string): string[] {
  const list = pathOf(app, nameOf(run) + listSuffix);
  return [nameOf(run), ...(existsSync(list) ? readFileSync(list, 'utf8').split('\n').map(nameOf) : [])];
}

export const ownWorkspaces = (app: App, run: string): string => pathOf(app, nameOf(run));

export function readableWorkspaces(app: App, run: string): string[] {
  return usedBy(app, run).map((name) => pathOf(app, name));
}

export function borrowWorkspaces(app: App, run: string, lender: string): void {
  const names = usedBy(app, lender).filter((name) => existsSync(pathOf(app, name)));
  if (names.length > 0) writeFileSync(pathOf(app, nameOf(run) + listSuffix), names.join('\n'));
}

/** Removes what runs that are gone had used, unless a run that remains, in the bin or not, still does. */
export function releaseWorkspaces(app: App, goneRuns: readonly string[]): void {
  if (!existsSync(pathOf(app))) return;
  const remains = (run: string): boolean => runWithId(app.library, run) !== undefined;
  const borrowed = new Set(
    readdirSync(pathOf(app))
      .flatMap((name) => (name.endsWith(listSuffix) ? name.slice(0, -listSuffix.length) : []))
      .filter(remains)
      .flatMap((run) => usedBy(app, run)),
  );
  for (const run of goneRuns) {
    for (const name of usedBy(app, run))
      if (!borrowed.has(name) && !remains(name)) rmSync(pathOf(app, name), { recursive: true, force: true });
    rmSync(pathOf(app, nameOf(run) + listSuffix), { force: true });
  }
}
