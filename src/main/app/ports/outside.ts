// Tools, MCP servers and skills for one run, each behind the chain's approvals.
import { readFile } from 'node:fs/promises';
import { createMcpPort } from '../../adapters/mcp/index.ts';
import { createSkillPort } from '../../adapters/skills/index.ts';
import type { Ports } from '../../engine/ports/index.ts';
import type { RunInputs } from '../../engine/run-inputs.ts';
import { listApprovals } from '../../library/approvals.ts';
import { saveRunOutput } from '../../library/runs/outputs.ts';
import type { App } from '../app.ts';
import { downloadApprovable, fileApprovable, packagesApprovable } from '../approvals/approvables.ts';
import { checkSession } from '../preflight/outside/check.ts';
import type { OutsideCheck } from '../preflight/outside/notes.ts';
import { openSession, type OutsideRequest, type Session } from './session.ts';
import { ownWorkspaces, readableWorkspaces } from './workspaces.ts';

export type { OutsideCheck, OutsideUse } from '../preflight/outside/notes.ts';
export type { OutsideRequest } from './session.ts';

export interface Outside extends Pick<Ports, 'tools' | 'mcp' | 'skills'> {
  /** Starts, fetches and imports nothing that the chain names. */
  check(inputs: Pick<RunInputs, 'input'>): Promise<OutsideCheck>;
  /** Ends every process that the run started. */
  close(): Promise<void>;
}

/** A larger output file stays in its workspace, and is not copied into the database. */
const maxStoredOutputBytes = 200 * 1024 * 1024;

function openSkills(session: Session): ReturnType<typeof createSkillPort> {
  const { app, gate, things, processes, downloads, web } = session;
  const { chainId, runId, trust, files = [] } = session.request;
  return createSkillPort({
    processes,
    downloads,
    web,
    files,
    workspaces: ownWorkspaces(app, runId ?? 'unsaved'),
    readableFolders: () => readableWorkspaces(app, runId ?? 'unsaved'),
    permits: {
      download: (source) => gate.require(downloadApprovable(source)),
      skill: async (use, folder) => (trust ? undefined : gate.require(await things.skill(use, folder))),
      packages: (use) => gate.require(packagesApprovable(use)),
      copy: async (path) => gate.require(fileApprovable(path)),
    },
    isApprovedFile: async (real) =>
      chainId !== undefined &&
      listApprovals(app.library, chainId).some(
        ({ kind, digest }) => kind === 'file' && digest === fileApprovable(real).digest,
      ),
    async keepOutput({ path, name, size }) {
      if (runId !== undefined && Number(size) <= maxStoredOutputBytes)
        saveRunOutput(app.library, runId, { name, bytes: await readFile(path) });
    },
  });
}

/** Loads the user's tool files. One that does not load is a finding of `check`, not an error. */
export async function openOutside(app: App, request: OutsideRequest): Promise<Outside> {
  const session = await openSession(app, request);
  const { toolbox, processes, gate, things } = session;
  const skills = openSkills(session);
  return {
    tools: toolbox,
    mcp: createMcpPort(processes, (server) => gate.require(things.server(server))),
    skills,
    check: (inputs) => checkSession(session, inputs),
    async close() {
      await session.close();
      await skills.close();
    },
  };
}
