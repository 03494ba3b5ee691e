// Tools, MCP servers, skills and programs for one run, each behind the chain's approvals.
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { createDecisionPort } from '../../adapters/decisions/index.ts';
import { createMcpPort } from '../../adapters/mcp/index.ts';
import type { Processes } from '../../adapters/processes/index.ts';
import { createSandbox, nodeProcess } from '../../adapters/sandbox/index.ts';
import { createSkillPort } from '../../adapters/skills/index.ts';
import { builtInTools } from '../../adapters/tools/built-in/index.ts';
import type { ToolFunction } from '../../adapters/tools/tool-function.ts';
import { openToolbox, type LoadedTools } from '../../adapters/tools/toolbox.ts';
import { createWeb, type Web } from '../../adapters/web/index.ts';
import type { Chain } from '../../chain/chain.ts';
import type { Ports } from '../../engine/ports/index.ts';
import { listApprovals } from '../../library/approvals.ts';
import { saveRunOutput } from '../../library/runs/outputs.ts';
import { withoutLimit } from '../../library/write-lock.ts';
import { readSetting } from '../../library/settings.ts';
import type { App } from '../app.ts';
import {
  chainApprovables,
  downloadApprovable,
  fileApprovable,
  hostApprovable,
  moduleApprovable,
  packagesApprovable,
  type ChainApprovables,
} from '../approvals/approvables.ts';
import { createGate, type ApprovalGate } from '../approvals/gate.ts';
import { surveyChain, type OutsideStep } from '../approvals/survey.ts';
import { printToolOutput } from '../tools/load.ts';
import { requireNamedKey } from '../tools/named-keys.ts';
import {
  openProcesses,
  readToolSettings,
  searchAccount,
  searchServerOf,
  skillDownloads,
  standInsSetting,
  toolFilesSetting,
} from '../tools/settings.ts';
import { openPrograms, type OpenPrograms } from './programs.ts';
import { ownWorkspaces, readableWorkspaces } from './workspaces.ts';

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
  files?: readonly { name: string; standsFor?: string; bytes: Uint8Array; path?: string | null }[];
  /** Gives up loading the tool files. */
  signal?: AbortSignal;
}

/** The steps that reach outside, what they need approved, and whether it is. */
interface ChainAccess {
  steps: OutsideStep[];
  approvables: ChainApprovables;
  gate: ApprovalGate;
}

export interface OutsidePorts extends Pick<Ports, 'mcp' | 'decisions' | 'skills'> {
  tools: LoadedTools;
  programs: OpenPrograms;
  /** All that were loaded, and those among them that the request named. */
  toolFiles: { all: string[]; named: string[] };
  access: ChainAccess;
  processes: Processes;
  /** Ends every process that the run started. */
  close(): Promise<void>;
}

/** A larger output file stays in its workspace, and is not copied into the database. */
const maxStoredOutputBytes = 200 * 1024 * 1024;

function openSkills(
  app: App,
  { chainId, runId, trust, files = [] }: OutsideRequest,
  { gate, approvables }: ChainAccess,
  means: { processes: Processes; web: Web },
): ReturnType<typeof createSkillPort> {
  return createSkillPort({
    ...means,
    downloads: skillDownloads(app),
    files,
    workspaces: ownWorkspaces(app, runId ?? 'unsaved'),
    readableFolders: () => readableWorkspaces(app, runId ?? 'unsaved'),
    permits: {
      download: (source) => gate.require(downloadApprovable(source)),
      skill: async (use, folder) => (trust ? undefined : gate.require(await approvables.skill(use, folder))),
      packages: (use) => gate.require(packagesApprovable(use)),
      copy: async (path) => gate.require(fileApprovable(path)),
    },
    isApprovedFile: async (real) =>
      chainId !== undefined &&
      listApprovals(app.library, chainId).some(
        ({ kind, digest }) => kind === 'file' && digest === fileApprovable(real).digest,
      ),
    async keepOutput({ path, name, size }) {
      if (runId !== undefined && Number(size) <= maxStoredOutputBytes) {
        const bytes = await readFile(path);
        await app.library.whenFree(() => saveRunOutput(app.library, runId, { name, bytes }), withoutLimit);
      }
    },
  });
}

/** Loads the user's tool files. One that does not load is a finding of preflight, not an error. */
export async function openOutside(app: App, request: OutsideRequest): Promise<OutsidePorts> {
  const { chain, chainId, runId } = request;
  const settings = readToolSettings(app);
  const steps = surveyChain(chain);
  const processes = openProcesses(app);
  const sandbox = createSandbox(app.startSandbox ?? nodeProcess(processes));
  const gate = createGate(app, request);
  const approvables = chainApprovables({ chain, steps, settings, findTool: (name) => tools.find(name) });
  const { caFile } = settings;
  const webWith = (ownHost?: string): Web =>
    createWeb({
      env: app.env,
      caFile,
      permitPrivate: (host) =>
        host === ownHost || approvables.hosts().includes(host)
          ? undefined
          : gate.require(hostApprovable(host)),
    });
  const web = webWith();

  const named = (request.toolFiles ?? []).map((file) => resolve(file));
  const usesTools = steps.some(({ needs }) => needs.tools?.length || needs.modules?.length);
  const registered = usesTools ? readSetting(app.library, toolFilesSetting) : [];
  const toolFiles = [...registered.filter((file) => !named.includes(file)), ...named];
  const tools: LoadedTools = await openToolbox({
    processes,
    builtIn: builtInTools({
      web,
      webForSearch: webWith(URL.parse(searchServerOf(settings) ?? '')?.hostname),
      processes,
      sandbox,
      settings,
      searchAccount: () => searchAccount(app, settings),
      permit: (name) => gate.require(approvables.tool(name)),
    }),
    files: toolFiles,
    functions: request.functions,
    standIns: chainId === undefined ? {} : readSetting(app.library, standInsSetting, chainId),
    listings: runId === undefined ? app.recent.toolListings : undefined,
    permitModule: async (name, found) => gate.require(moduleApprovable(name, found)),
    print: printToolOutput,
    signal: request.signal,
  });

  const access = { steps, approvables, gate };
  const skills = openSkills(app, request, access, { processes, web });
  const programs = openPrograms(app, { steps, gate, processes, sandbox, trust: request.trust ?? false });
  return {
    tools,
    decisions: createDecisionPort({ env: app.env, caFile }, (use) => {
      gate.require(approvables.decision(use));
      return requireNamedKey(app, use.keyVariable);
    }),
    mcp: createMcpPort({ processes, caFile }, (server) => gate.require(approvables.server(server))),
    skills,
    programs,
    toolFiles: { all: toolFiles, named },
    access,
    processes,
    async close() {
      await tools.close();
      await processes.close();
      await programs.close();
      await skills.close();
    },
  };
}
