// How an assistant starts `reprise mcp` on this computer. It has a bare PATH, so paths are whole where they are known.
import { existsSync } from 'node:fs';
import { allFolders, findInFolders } from '../../adapters/processes/find-program.ts';
import { packageFile } from '../../package-files.ts';
import type { App } from '../app.ts';

interface AssistantSetUp {
  /** JSON, to paste. */
  configuration: string;
  /** An installer brings no command, and its Electron cannot act as Node. */
  lacksCommand: boolean;
}

export async function assistantSetUp({ env, home }: App, tag: string): Promise<AssistantSetUp> {
  const launcher = packageFile('bin', 'reprise.js');
  const [program, ...script] = existsSync(launcher) ? ['node', launcher] : ['reprise'];
  const found = process.versions.electron
    ? await findInFolders(program, await allFolders(env), env)
    : process.execPath;
  const reprise = { command: found ?? program, args: [...script, 'mcp', `--tag=${tag}`, `--home=${home}`] };
  return { configuration: JSON.stringify({ mcpServers: { reprise } }, null, 2), lacksCommand: !found };
}
