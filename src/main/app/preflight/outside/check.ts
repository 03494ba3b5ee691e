import { needsApproval } from '../../../adapters/tools/built-in/index.ts';
import { searchProviders } from '../../../adapters/tools/built-in/search-providers.ts';
import { findModule, isModuleName } from '../../../adapters/tools/find-module.ts';
import { isWebAddress } from '../../../engine/mcp-server.ts';
import type { DecisionUse } from '../../../engine/ports/decisions.ts';
import type { McpServer } from '../../../engine/ports/mcp.ts';
import { causeOf } from '../../../messages/errors/index.ts';
import { finding, type Finding } from '../../../messages/findings/index.ts';
import type { App } from '../../app.ts';
import type { OutsidePorts } from '../../ports/outside.ts';
import { moduleApprovable } from '../../approvals/approvables.ts';
import {
  checkProgram,
  checkPython,
  checkSkill,
  type RunMaterial,
  type StepUnderCheck,
} from './check-skill.ts';
import { checkPrograms, checkSandbox } from './check-programs.ts';
import { openNotes, type OutsideCheck } from './notes.ts';
import type { ApprovalGate } from '../../approvals/gate.ts';
import { findNamedKey } from '../../tools/named-keys.ts';
import { findSearchKey, readToolSettings } from '../../tools/settings.ts';
import { literalHosts } from '../../approvals/survey.ts';

function toolFileFindings({ tools, toolFiles, access }: OutsidePorts): Finding[] {
  const lacksTool = access.steps.some(({ needs }) => needs.tools?.some(({ name }) => !tools.find(name)));
  return tools.failures.map(({ file, error }) => {
    // A broken file in the settings should not stop the chains that can do without it.
    const matters = lacksTool || toolFiles.named.includes(file);
    return finding(matters ? 'tool-file-broken' : 'tool-file-skipped', { file, ...causeOf(error) });
  });
}

async function checkSearch({ app, notes }: StepUnderCheck): Promise<void> {
  const { searchProvider: provider, searchAddress } = readToolSettings(app);
  if (!provider) return notes.say(finding('search-not-set-up'));
  const { keyVariable: variable } = searchProviders[provider];
  if (!variable && !searchAddress) notes.say(finding('search-address-absent'));
  if (variable && !(await findSearchKey(app, provider)))
    notes.say(finding('search-key-absent', { provider, variable }));
}

async function checkCodeTool(checked: StepUnderCheck): Promise<void> {
  const { app, approvables, processes, notes } = checked;
  const { unsandboxedPython } = readToolSettings(app);
  if (unsandboxedPython) await checkPython(checked);
  else if (!(await processes.find('docker'))) notes.say(finding('docker-not-installed'));
  // Last, since the sandbox that is offered in Docker's place needs no approval.
  notes.ask(unsandboxedPython ? 'approve-unsandboxed-code' : 'approve-code', approvables.tool('run_python'));
}

async function checkTool(name: string, tools: OutsidePorts['tools'], checked: StepUnderCheck): Promise<void> {
  const { approvables, notes, step } = checked;
  const tool = tools.find(name);
  if (!tool) return;
  if (tool.name !== name) notes.say(finding('tool-stands-in', { tool: name, standIn: tool.name }));
  if (tool.isContained) await checkSandbox(checked);
  if (!needsApproval(tool)) return notes.use('tool', tool.name, tool.file ?? null);
  if (tool.name === 'run_python') return checkCodeTool(checked);
  notes.ask('approve-network-tool', approvables.tool(tool.name));
  if (tool.name === 'web_search') return checkSearch(checked);
  for (const host of literalHosts(step)) notes.use('host', host, tool.name);
}

/** A server with no command or address is reported by its step. */
async function checkServer(server: McpServer, checked: StepUnderCheck): Promise<void> {
  const { approvables, notes } = checked;
  const { server_name: name, transport, command, url } = server;
  const isProgram = transport === 'stdio';
  const isNamed = isProgram ? Boolean(command) : isWebAddress(url ?? '');
  if (isNamed) notes.ask(isProgram ? 'approve-command' : 'approve-server', approvables.server(server), name);
  if (!isNamed || (isProgram && !(await checkProgram(command ?? '', checked)))) notes.lack('servers', name);
}

/** The key is not looked at until its use has been approved. */
async function checkDecision(use: DecisionUse, gate: ApprovalGate, checked: StepUnderCheck): Promise<void> {
  const { app, approvables, notes } = checked;
  const request = approvables.decision(use);
  const { keyVariable: variable } = use;
  notes.ask('approve-decision', request);
  if (!['approved', 'trusted'].includes(gate.stateOf(request)) || (await findNamedKey(app, variable))) return;
  notes.say(finding('decision-key-absent', { variable }));
  notes.lack('keys', variable);
}

async function checkModule(name: string, toolFiles: string[], checked: StepUnderCheck): Promise<void> {
  const { notes } = checked;
  if (!isModuleName(name)) return notes.say(finding('module-name-wrong', { module: name }));
  const found = findModule(name, toolFiles);
  notes.ask('approve-module', moduleApprovable(name, found));
  if (found.language === 'Python') await checkPython(checked);
}

/** Starts, fetches and imports nothing that the chain names. */
export async function checkOutside(
  app: App,
  outside: OutsidePorts,
  material: RunMaterial & { canAsk?: boolean },
): Promise<OutsideCheck> {
  const { steps, gate, approvables } = outside.access;
  const notes = openNotes(gate);
  for (const step of steps) {
    const checked = {
      app,
      step,
      notes: notes.at(step.place),
      approvables,
      processes: outside.processes,
      programs: outside.programs,
    };
    const { tools = [], servers = [], modules = [], skills = [] } = step.needs;
    for (const { name } of tools) await checkTool(name, outside.tools, checked);
    for (const server of servers) await checkServer(server, checked);
    for (const use of step.needs.decisions ?? []) await checkDecision(use, gate, checked);
    for (const module of modules) await checkModule(module, outside.toolFiles.all, checked);
    for (const use of skills) await checkSkill(use, material, checked);
    await checkPrograms(material.canAsk ?? false, checked);
  }
  const { findings, ...learnt } = notes.result();
  const ofToolFiles = toolFileFindings(outside);
  return { ...learnt, findings: [...ofToolFiles, ...findings], toolsIncomplete: ofToolFiles.length > 0 };
}
