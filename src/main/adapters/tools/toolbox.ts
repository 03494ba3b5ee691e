import { statSync } from 'node:fs';
import type { Json, JsonObject } from '../../chain/json.ts';
import type { ToolContext, ToolInfo, ToolPort } from '../../engine/ports/tools.ts';
import type { ShownFile } from '../../engine/run-inputs.ts';
import { withTimeLimit } from '../../engine/timing.ts';
import { reasonOf, RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import type { Processes } from '../processes/index.ts';
import { javascriptProcess, javascriptThread, pythonProcess, type Print } from './channels.ts';
import { findModule, isModuleName, languageOf, type FoundModule } from './find-module.ts';
import { createHost, type ToolHost } from './host.ts';
import type { ListedTool, ToolSource } from './protocol.ts';
import { callFunction, describeFunction, type ToolFunction } from './tool-function.ts';

export interface LoadedTool extends ToolInfo {
  origin: 'built-in' | 'file' | 'function';
  file?: string;
  call: (args: JsonObject, context: ToolContext, files?: readonly ShownFile[]) => Promise<Json>;
  /** It reaches nothing outside, whatever its tags say. */
  isContained?: boolean;
  prepare?: (signal: AbortSignal) => Promise<void>;
}

/** What tool files were found to hold. With it, a file that has not changed is listed without being run again. */
export type ToolListings = Map<string, { stamp: string; tools: ListedTool[] }>;

export interface ToolboxOptions {
  processes: Processes;
  builtIn: readonly LoadedTool[];
  /** Absolute paths, in order: the later file wins a name. */
  files: readonly string[];
  /** They win over every file. */
  functions?: Readonly<Record<string, ToolFunction>>;
  /** A tool to use in place of each missing one. */
  standIns?: Readonly<Record<string, string>>;
  listings?: ToolListings;
  /** Throws unless the module may be imported. */
  permitModule(name: string, found: FoundModule): Promise<void>;
  print: Print;
  inThread?: boolean;
  /** Gives up the loading. */
  signal?: AbortSignal;
}

export interface LoadedTools extends ToolPort {
  find(name: string): LoadedTool | undefined;
  readonly all: readonly LoadedTool[];
  /** The files that did not load. */
  readonly failures: readonly { file: string; error: unknown }[];
  close(): Promise<void>;
}

const loadingSeconds = 120;

async function list(
  host: ToolHost,
  source: ToolSource,
  outer = new AbortController().signal,
): Promise<ListedTool[]> {
  const listed = await withTimeLimit(
    { seconds: loadingSeconds, what: message('the-loading') },
    outer,
    (signal) => host.perform({ action: 'list', source }, { signal, emit: () => undefined }),
  );
  return listed as unknown as ListedTool[];
}

async function loadFile(
  file: string,
  hosts: Record<string, ToolHost>,
  options: ToolboxOptions,
): Promise<LoadedTool[]> {
  const host = hosts[languageOf(file) ?? ''];
  if (!host) throw new RepriseError('tool-file-kind', { file });
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new RepriseError('tool-file-missing', { file });
  const stamp = `${stats.size} ${stats.ctimeMs}`;
  const known = options.listings?.get(file);
  const tools = known?.stamp === stamp ? known.tools : await list(host, { file }, options.signal);
  options.listings?.set(file, { stamp, tools });
  return tools.map(({ name, tags, description, parameters }) => ({
    name,
    tags,
    description,
    parameters,
    origin: 'file',
    file,
    call: (args, context) => host.perform({ action: 'call', source: { file }, name, args }, context),
  }));
}

/** Loads the tools of one run. A file that does not load is listed in `failures` and stops nothing else. */
export async function openToolbox(options: ToolboxOptions): Promise<LoadedTools> {
  const { processes, print, files, inThread = 'electron' in process.versions } = options;
  const hosts = {
    JavaScript: createHost('JavaScript', (inThread ? javascriptThread : javascriptProcess)(processes, print)),
    Python: createHost('Python', pythonProcess(processes, print)),
  };
  const tools = new Map(options.builtIn.map((tool) => [tool.name, tool]));
  const failures: LoadedTools['failures'][number][] = [];
  for (const file of files) {
    try {
      for (const tool of await loadFile(file, hosts, options)) tools.set(tool.name, tool);
    } catch (error) {
      failures.push({ file, error });
    }
  }
  for (const [name, tool] of Object.entries(options.functions ?? {})) {
    const call: LoadedTool['call'] = (args, context) => callFunction(tool, args, context);
    tools.set(name, { ...describeFunction(name, tool), origin: 'function', call });
  }
  const standIns = new Map(Object.entries(options.standIns ?? {}));
  const find = (name: string): LoadedTool | undefined =>
    tools.get(name) ?? tools.get(standIns.get(name) ?? name);

  const modules = new Map<string, { host: ToolHost; source: ToolSource }>();
  async function openModule(name: string): Promise<{ host: ToolHost; source: ToolSource }> {
    const known = modules.get(name);
    if (known) return known;
    if (!isModuleName(name)) throw new RepriseError('module-name-invalid', { module: name });
    const found = findModule(name, files);
    await options.permitModule(name, found);
    const { language, file, folders } = found;
    const source = language === 'JavaScript' && file ? { file } : { module: name, folders };
    modules.set(name, { host: hosts[language], source });
    return { host: hosts[language], source };
  }

  return {
    all: [...tools.values()],
    failures,
    find,
    preparationOf: (name) => find(name)?.prepare,
    async call({ name, module }, args, context, attached) {
      if (module !== undefined) {
        const { host, source } = await openModule(module);
        return host.perform({ action: 'call', source, name, args }, context);
      }
      const tool = find(name);
      if (!tool) throw new RepriseError('tool-not-in-toolbox', { name });
      return tool.call(args, context, attached);
    },
    async discover(module, signal) {
      const { host, source } = await openModule(module);
      const listed = await list(host, source, signal).catch((error: unknown) => {
        signal.throwIfAborted();
        throw new RepriseError('module-not-imported', { module, cause: reasonOf(error) });
      });
      return listed
        .filter(({ name }) => !name.startsWith('_'))
        .map(({ name, tags, ignoresTimeout = false }) => ({ name, tags, ignoresTimeout }));
    },
    async close() {
      await Promise.all([hosts.JavaScript.close(), hosts.Python.close()]);
    },
  };
}
