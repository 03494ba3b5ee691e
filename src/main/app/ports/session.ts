import { join, resolve } from 'node:path';
import type { Processes } from '../../adapters/processes/index.ts';
import type { SkillPlaces } from '../../adapters/skills/locate.ts';
import { builtInTools } from '../../adapters/tools/built-in/index.ts';
import type { ToolFunction } from '../../adapters/tools/tool-function.ts';
import { openToolbox, type ToolListings, type LoadedTools } from '../../adapters/tools/toolbox.ts';
import { createWeb, type Web } from '../../adapters/web/index.ts';
import type { Chain } from '../../chain/chain.ts';
import { readSetting } from '../../library/settings.ts';
import { perApp, type App } from '../app.ts';
import {
  chainApprovables,
  hostApprovable,
  moduleApprovable,
  type ChainApprovables,
} from '../approvals/approvables.ts';
import { createGate, type ApprovalGate } from '../approvals/gate.ts';
import {
  openProcesses,
  readToolSettings,
  searchAccount,
  standInsSetting,
  toolFilesSetting,
  type ToolSettings,
} from '../tools/settings.ts';
import { surveyChain, type OutsideStep } from '../approvals/survey.ts';

export interface OutsideRequest {
  chain: Chain;
  /** Left out for a chain that is not in the library, which has no approvals. */
  chainId?: string;
  /** Left out if there will be no run. A tool file that has not changed is then not loaded again. */
  runId?: string;
  /** Naming a file is consent to run it. These come after those of the settings. */
  toolFiles?: readonly string[];
  /** Tools that run in this process. They win over every file. */
  functions?: Readonly<Record<string, ToolFunction>>;
  /** Approves whatever the chain names, for this run. */
  trust?: boolean;
  /** The originals of the run's files. */
  files?: readonly { name: string; bytes: Uint8Array; path?: string | null }[];
  /** Gives up loading the tool files. */
  signal?: AbortSignal;
}

/** What checking a chain and running it have in common. */
export interface Session extends SkillPlaces {
  app: App;
  request: OutsideRequest;
  settings: ToolSettings;
  reaches: OutsideStep[];
  toolFiles: string[];
  toolbox: LoadedTools;
  processes: Processes;
  web: Web;
  gate: ApprovalGate;
  things: ChainApprovables;
  close(): Promise<void>;
}

const listingsOf = perApp((): ToolListings => new Map());

export const downloadsOf = (app: App): string => join(app.home, 'skills');

const printToolOutput = (text: string): void => void process.stderr.write(text);

function refuse(): never {
  throw new Error('Outside a run, tools are only listed.');
}

/** What the files hold, beside the built-in tools. Nothing is left running, so none of them can be called. */
export async function inspectToolFiles(
  app: App,
  files: readonly string[],
): Promise<Pick<LoadedTools, 'all' | 'failures'>> {
  const processes = openProcesses(app);
  const toolbox = await openToolbox({
    processes,
    builtIn: builtInTools({
      processes,
      settings: readToolSettings(app),
      web: refuse,
      searchAccount: refuse,
      permit: refuse,
    }),
    files,
    listings: listingsOf(app),
    permitModule: refuse,
    print: printToolOutput,
  });
  await toolbox.close();
  return toolbox;
}

export async function openSession(app: App, request: OutsideRequest): Promise<Session> {
  const { chain, chainId, runId } = request;
  const settings = readToolSettings(app);
  const reaches = surveyChain(chain);
  const processes = openProcesses(app);
  const gate = createGate(app, request);
  const things = chainApprovables({ chain, reaches, settings, findTool: (name) => toolbox.find(name) });
  const web = createWeb({
    env: app.env,
    permitPrivate: (host) => (things.hosts().includes(host) ? undefined : gate.require(hostApprovable(host))),
  });

  const named = (request.toolFiles ?? []).map((file) => resolve(file));
  const usesTools = reaches.some(({ needs }) => needs.tools?.length || needs.modules?.length);
  const registered = usesTools ? readSetting(app.library, toolFilesSetting) : [];
  const toolFiles = [...registered.filter((file) => !named.includes(file)), ...named];
  const toolbox: LoadedTools = await openToolbox({
    processes,
    builtIn: builtInTools({
      web,
      processes,
      settings,
      searchAccount: () => searchAccount(app, settings),
      permit: (name) => gate.require(things.tool(name)),
    }),
    files: toolFiles,
    functions: request.functions,
    standIns: chainId === undefined ? {} : readSetting(app.library, standInsSetting, chainId),
    listings: runId === undefined ? listingsOf(app) : undefined,
    permitModule: async (name, found) => gate.require(moduleApprovable(name, found)),
    print: printToolOutput,
    signal: request.signal,
  });

  async function close(): Promise<void> {
    await toolbox.close();
    await processes.close();
  }
  const downloads = downloadsOf(app);
  return {
    app,
    request,
    settings,
    reaches,
    toolFiles,
    toolbox,
    processes,
    downloads,
    web,
    gate,
    things,
    close,
  };
}
