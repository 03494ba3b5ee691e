// Takes one job, and is then killed.
import type { SandboxJob } from '../../engine/ports/programs.ts';
import type { SandboxNews } from './index.ts';

interface UtilityPort {
  once(event: 'message', listener: (event: { data: SandboxJob }) => void): void;
  postMessage(news: SandboxNews): void;
}

/** There in Electron's utility process. A child of Node has its channel on `process` itself. */
const port = (process as { parentPort?: UtilityPort }).parentPort;

const tell = (news: SandboxNews): Promise<unknown> =>
  new Promise((sent) => (port ? sent(port.postMessage(news)) : process.send?.(news, sent)));

async function serve(job: SandboxJob): Promise<void> {
  const loaded = await import('./interpret.ts').catch((error: unknown) => String(error));
  if (typeof loaded === 'string')
    return void tell({ end: 'unavailable', cause: loaded, stdout: '', seconds: 0 });
  await tell('started');
  await tell(loaded.interpret(job));
}

if (port) port.once('message', ({ data }) => void serve(data));
// A listener that stays keeps the process alive until its answer has been read.
else process.on('message', (job) => void serve(job as SandboxJob));
