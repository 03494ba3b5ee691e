// The user's tools, apart from any run.
import { resolve } from 'node:path';
import { needsApproval } from '../../adapters/tools/built-in/index.ts';
import type { LoadedTool } from '../../adapters/tools/toolbox.ts';
import { readSetting, updateSetting } from '../../library/settings.ts';
import { causeOf, messageOf, RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { getChain } from '../chains/index.ts';
import { expandHome } from '../files/paths.ts';
import { inspectToolFiles } from './load.ts';
import { standInsSetting, toolFilesSetting } from './settings.ts';

export interface ToolList {
  tools: (Omit<LoadedTool, 'call' | 'prepare'> & { needsApproval: boolean })[];
  /** In the order of loading. `error` is null for one that loaded. */
  files: { path: string; error: string | null }[];
}

const absolute = (path: string): string => resolve(expandHome(path));

/** The built-in tools, those of the registered files, and those of any further files. */
export async function listTools(app: App, further: readonly string[] = []): Promise<ToolList> {
  const paths = [...new Set([...readSetting(app.library, toolFilesSetting), ...further.map(absolute)])];
  const { all, failures } = await inspectToolFiles(app, paths);
  const errors = new Map(failures.map(({ file, error }) => [file, messageOf(error)]));
  return {
    tools: all.map(({ call: _call, prepare: _prepare, ...tool }) => ({
      ...tool,
      needsApproval: needsApproval(tool),
    })),
    files: paths.map((path) => ({ path, error: errors.get(path) ?? null })),
  };
}

/** Registers files for every later run. Each is loaded now, and none is added unless all load. */
export async function addToolFiles(app: App, files: readonly string[]): Promise<ToolList> {
  const paths = [...new Set(files.map(absolute))];
  const [failure] = (await inspectToolFiles(app, paths)).failures;
  if (failure)
    throw new RepriseError('tool-file-not-loaded', { file: failure.file, ...causeOf(failure.error) });
  const add = (known: string[]): string[] => [...known.filter((path) => !paths.includes(path)), ...paths];
  await app.library.whenFree(() => updateSetting(app.library, toolFilesSetting, add));
  app.changes.publish('settings');
  return listTools(app);
}

export function removeToolFiles(app: App, files: readonly string[]): Promise<ToolList> {
  const paths = files.map(absolute);
  updateSetting(app.library, toolFilesSetting, (known) => {
    const stranger = paths.find((path) => !known.includes(path));
    if (stranger) throw new RepriseError('tool-file-not-registered', { file: stranger });
    return known.filter((path) => !paths.includes(path));
  });
  app.changes.publish('settings');
  return listTools(app);
}

export const toolMappings = (app: App, chainId: string): Record<string, string> =>
  readSetting(app.library, standInsSetting, chainId);

/** Has one chain call `to` wherever it names `tool`, as long as there is no such tool. Null undoes that. */
export async function mapTool(
  app: App,
  {
    chainId,
    tool,
    to,
    toolFiles,
  }: { chainId: string; tool: string; to: string | null; toolFiles?: string[] },
): Promise<Record<string, string>> {
  const { id } = getChain(app, chainId);
  if (to !== null) {
    const names = (await listTools(app, toolFiles)).tools.map(({ name }) => name);
    if (!names.includes(to)) throw new RepriseError('tool-not-found', { tool: to });
    if (names.includes(tool)) throw new RepriseError('tool-not-missing', { tool });
  }
  const change = (current: Record<string, string>): Record<string, string> =>
    to === null
      ? Object.fromEntries(Object.entries(current).filter(([name]) => name !== tool))
      : { ...current, [tool]: to };
  const mappings = await app.library.whenFree(() => updateSetting(app.library, standInsSetting, change, id));
  app.changes.publish('chains');
  return mappings;
}
