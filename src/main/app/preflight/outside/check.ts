import { resolve } from 'node:path';
import { needsApproval } from '../../../adapters/tools/built-in/index.ts';
import { searchProviders } from '../../../adapters/tools/built-in/search-providers.ts';
import { findModule, isModuleName } from '../../../adapters/tools/find-module.ts';
import { isWebAddress } from '../../../engine/mcp-server.ts';
import type { McpServer } from '../../../engine/ports/mcp.ts';
import type { RunInputs } from '../../../engine/run-inputs.ts';
import { causeOf } from '../../../messages/errors/index.ts';
import { finding } from '../../../messages/findings/index.ts';
import { moduleApprovable } from '../../approvals/approvables.ts';
import { checkProgram, checkPython, checkSkill, type StepUnderCheck } from './check-skill.ts';
import { createReport, type OutsideCheck, type OutsideNotes } from './notes.ts';
import type { Session } from '../../ports/session.ts';
import { findSearchKey } from '../../tools/settings.ts';
import { literalHosts } from '../../approvals/survey.ts';

function checkToolFiles({ toolbox, request, reaches }: Session, report: OutsideNotes): void {
  const lacksTool = reaches.some(({ needs }) => needs.tools?.some(({ name }) => !toolbox.find(name)));
  for (const { file, error } of toolbox.failures) {
    // A broken file in the settings should not stop the chains that can do without it.
    const matters = lacksTool || request.toolFiles?.some((named) => resolve(named) === file);
    report.say(finding(matters ? 'tool-file-broken' : 'tool-file-skipped', { file, ...causeOf(error) }));
    report.toolsIncomplete = true;
  }
}

async function checkSearch({ session: { app, settings }, report, reach }: StepUnderCheck): Promise<void> {
  const provider = settings.searchProvider;
  if (!provider) report.say(finding('search-not-set-up'), reach.place);
  else if (!(await findSearchKey(app, provider)))
    report.say(
      finding('search-key-absent', { provider, variable: searchProviders[provider].keyVariable }),
      reach.place,
    );
}

async function checkCodeTool(site: StepUnderCheck): Promise<void> {
  const { session, report, reach } = site;
  const { unsandboxedPython } = session.settings;
  report.ask(
    unsandboxedPython ? 'approve-unsandboxed-code' : 'approve-code',
    session.things.tool('run_python'),
    reach.place,
  );
  if (unsandboxedPython) await checkPython(site);
  else if (!(await session.processes.find('docker')))
    report.say(finding('docker-not-installed'), reach.place);
}

async function checkTool(name: string, site: StepUnderCheck): Promise<void> {
  const { session, report, reach } = site;
  const tool = session.toolbox.find(name);
  if (!tool) return;
  if (tool.name !== name)
    report.say(finding('tool-stands-in', { tool: name, standIn: tool.name }), reach.place);
  const free = { details: [], approval: null };
  if (!needsApproval(tool))
    return report.touch({ kind: 'tool', subject: tool.name, label: tool.file ?? null, ...free }, reach.place);
  if (tool.name === 'run_python') return checkCodeTool(site);
  report.ask('approve-network-tool', session.things.tool(tool.name), reach.place);
  if (tool.name === 'web_search') return checkSearch(site);
  for (const host of literalHosts(reach))
    report.touch({ kind: 'host', subject: host, label: tool.name, ...free }, reach.place);
}

/** A server with no command or address is reported by its step. */
async function checkServer(server: McpServer, site: StepUnderCheck): Promise<void> {
  const { session, report, reach } = site;
  const { server_name: name, transport, command, url } = server;
  const isProgram = transport === 'stdio';
  const isNamed = isProgram ? Boolean(command) : isWebAddress(url ?? '');
  if (isNamed)
    report.ask(
      isProgram ? 'approve-command' : 'approve-server',
      session.things.server(server),
      reach.place,
      name,
    );
  if (!isNamed || (isProgram && !(await checkProgram(command ?? '', site)))) report.absent.servers.push(name);
}

async function checkModule(name: string, site: StepUnderCheck): Promise<void> {
  const { session, report, reach } = site;
  if (!isModuleName(name)) return report.say(finding('module-name-wrong', { module: name }), reach.place);
  const found = findModule(name, session.toolFiles);
  report.ask('approve-module', moduleApprovable(name, found), reach.place);
  if (found.language === 'Python') await checkPython(site);
}

export async function checkSession(
  session: Session,
  { input }: Pick<RunInputs, 'input'>,
): Promise<OutsideCheck> {
  const report = createReport(session.gate);
  checkToolFiles(session, report);
  for (const reach of session.reaches) {
    const site = { session, report, reach };
    const { tools = [], servers = [], modules = [], skills = [] } = reach.needs;
    for (const { name } of tools) await checkTool(name, site);
    for (const server of servers) await checkServer(server, site);
    for (const module of modules) await checkModule(module, site);
    for (const use of skills) await checkSkill(use, input, site);
  }
  const { findings, touches, toolsIncomplete, absent, instructionsOf } = report;
  return { findings, touches, toolsIncomplete, absent, instructionsOf };
}
