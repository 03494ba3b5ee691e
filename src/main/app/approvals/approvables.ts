// What exactly the user approves for each kind of thing. The subject is shown, and the digest covers the rest.
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { isNetworkPath } from '../../adapters/paths.ts';
import { readContents, type SkillContents } from '../../adapters/skills/folder.ts';
import type { RemoteSource } from '../../adapters/skills/locate.ts';
import type { FoundModule } from '../../adapters/tools/find-module.ts';
import type { Chain } from '../../chain/chain.ts';
import { jsonEqual } from '../../chain/json.ts';
import type { DecisionUse } from '../../engine/ports/decisions.ts';
import type { McpServer } from '../../engine/ports/mcp.ts';
import type { SkillUse } from '../../engine/ports/skills.ts';
import type { ToolInfo } from '../../engine/ports/tools.ts';
import { commandLine } from '../../engine/programs/words.ts';
import { sha256Of } from '../../library/blobs.ts';
import { approvalFor } from '../files/inspect.ts';
import { realPathOf } from '../files/paths.ts';
import { searchServerOf, type ToolSettings } from '../tools/settings.ts';
import { writtenHosts, type OutsideStep } from './survey.ts';

export type ApprovalKind =
  | 'program'
  | 'command'
  | 'server'
  | 'decision'
  | 'tool'
  | 'host'
  | 'module'
  | 'download'
  | 'skill'
  | 'packages'
  | 'file';

export interface ApprovalRequest {
  kind: ApprovalKind;
  subject: string;
  digest: string;
  /** What to read before approving: masked headers, hosts, code, or the files of a skill. */
  details: string[];
  /** The limits that a program is given and that nothing holds it to. */
  unenforced?: string[];
}

export const approvable = (
  kind: ApprovalKind,
  subject: string,
  covered: unknown = null,
  details: string[] = [],
): ApprovalRequest => ({
  kind,
  subject,
  digest: sha256Of(JSON.stringify(covered)),
  details,
});

const distinct = (texts: string[]): string[] => [...new Set(texts)].sort();

export const hostApprovable = (host: string): ApprovalRequest => approvable('host', host);

export function fileApprovable(path: string): ApprovalRequest {
  return { ...approvalFor(path, realPathOf(path) ?? path), kind: 'file', details: [] };
}

export function downloadApprovable({ url, ref, subdirectory }: RemoteSource): ApprovalRequest {
  return approvable(
    'download',
    commandLine([url, ...(ref === 'HEAD' ? [] : [`@${ref}`]), ...(subdirectory ? [subdirectory] : [])]),
  );
}

export function moduleApprovable(name: string, { file, folders }: FoundModule): ApprovalRequest {
  return file
    ? approvable('module', name, [file, sha256Of(readFileSync(file))], [file])
    : approvable('module', name, folders);
}

export function packagesApprovable({ python, packages }: SkillUse): ApprovalRequest {
  return approvable('packages', commandLine([python, '-m', 'pip', 'install', ...packages]));
}

const secretName = /key|token|secret|pass|credential|auth|cookie/i;

/** A variable such as NODE_OPTIONS decides what runs, so the user sees every value but a credential's. */
const shownVariable = ([name, value]: [string, string]): string =>
  `${commandLine([name])}=${secretName.test(name) ? '••••••' : commandLine([value.replace(/(?<=\/\/)[^/@\s]+(?=@)/, '••••••')])}`;

/** The same words start another program in another working directory, so the approval is tied to the files meant. */
function commandApprovable({ command, args }: McpServer, variables: [string, string][]): ApprovalRequest {
  const words = [command ?? '', ...args];
  const isProgram = (word: string, index: number): boolean =>
    index === 0 ? /[/\\]/.test(word) : /\.([cm]?[jt]s|py|sh|rb|jar)$/.test(word);
  const files = words
    .filter((word, index) => isProgram(word, index) && resolve(word) !== word)
    .map((word) => resolve(word));
  const present = files.filter((file) => !isNetworkPath(file) && existsSync(file));
  const covered = [...present, ...distinct(variables.map((variable) => JSON.stringify(variable)))];
  return approvable('command', commandLine(words), covered, [
    ...present,
    ...distinct(variables.map(shownVariable)),
  ]);
}

const powersOf = ({ label, mode, script, python, workingFolder, sandbox }: SkillUse): string[] =>
  mode === 'llm'
    ? []
    : [JSON.stringify([label, mode === 'llm_agent', script, python, workingFolder, sandbox])];

const routeOf = ({ keyVariable, baseUrl }: DecisionUse): string => `${keyVariable} → ${baseUrl}`;

/** Stands among the sources of a tool's arguments where an agent makes them up. */
const writtenByModel = '<agent>';

export interface SurveyedChain {
  chain: Chain;
  steps: readonly OutsideStep[];
  settings: ToolSettings;
  findTool: (name: string) => ToolInfo | undefined;
}

/** The things whose approval covers every use that the chain makes of them. */
export interface ChainApprovables {
  hosts(): string[];
  server(server: McpServer): ApprovalRequest;
  decision(use: DecisionUse): ApprovalRequest;
  tool(name: string): ApprovalRequest;
  skill(use: SkillUse, folder: string): Promise<ApprovalRequest>;
}

export function chainApprovables({ chain, steps, settings, findTool }: SurveyedChain): ChainApprovables {
  const servers = steps.flatMap(({ needs }) => needs.servers ?? []);
  const decisions = steps.flatMap(({ needs }) => needs.decisions ?? []);
  const uses = steps.flatMap(({ needs }) => needs.skills ?? []);
  const tools = new Map<string, ApprovalRequest>();
  // Read once, so that what a skill's own script writes in its folder does not fail the rest of the run.
  const contents = new Map<string, Promise<SkillContents>>();
  let knownHosts: string[] | undefined;
  const hosts = (): string[] => (knownHosts ??= writtenHosts(chain, steps));

  function toolDetails(name: string): string[] {
    if (name === 'web_search')
      return [settings.searchProvider ?? '', searchServerOf(settings) ?? ''].filter(Boolean);
    if (name !== 'run_python') return hosts();
    const callers = steps.filter(({ needs }) =>
      needs.tools?.some((tool) => findTool(tool.name)?.name === name),
    );
    const sources = callers.flatMap(({ needs }) => needs.references ?? []).map(({ source }) => source);
    const isOpen = callers.some(({ needs }) => needs.tools?.some((tool) => tool.modelWritesArguments));
    return distinct(isOpen ? [writtenByModel, ...sources] : sources);
  }

  return {
    hosts,
    server(server) {
      if (server.transport === 'stdio') {
        const alike = servers.filter((each) =>
          jsonEqual([each.command, each.args], [server.command, server.args]),
        );
        return commandApprovable(
          server,
          alike.flatMap(({ env }) => Object.entries(env)),
        );
      }
      const headers = servers
        .filter(({ url }) => url === server.url)
        .flatMap((each) => Object.entries(each.headers));
      const covered = distinct(headers.map((header) => JSON.stringify(header)));
      return approvable(
        'server',
        server.url ?? '',
        covered,
        distinct(headers.map(([name]) => `${name}: ••••••`)),
      );
    },
    decision(use) {
      const alike = decisions.filter((each) => routeOf(each) === routeOf(use));
      const providers = distinct(alike.map(({ provider }) => provider));
      const state = distinct(alike.flatMap(({ sources }) => sources));
      return approvable(
        'decision',
        routeOf(use),
        [...providers, ...state],
        [
          ...providers.map((provider) => `provider: ${provider}`),
          ...state.map((source) => `state ← ${source}`),
        ],
      );
    },
    tool(name) {
      const known = tools.get(name);
      if (known) return known;
      const details = toolDetails(name);
      const tool = approvable(
        'tool',
        name,
        [details, name === 'run_python' && settings.unsandboxedPython],
        details,
      );
      tools.set(name, tool);
      return tool;
    },
    async skill({ source }, folder) {
      const reading = contents.get(folder) ?? readContents(folder);
      contents.set(folder, reading);
      const { files, digest } = await reading;
      // One folder can be named in several ways, so the digest covers how the chain runs any skill.
      const subject = source.kind === 'remote' ? downloadApprovable(source).subject : folder;
      return approvable('skill', subject, [digest, distinct(uses.flatMap(powersOf))], files);
    },
  };
}
