import type { ProgressWatch } from '../../app/streams.ts';
import type { Cli } from '../cli.ts';
import { interruption } from './interrupt.ts';
import { openStatusArea } from './status-area.ts';

/** Shows the work's progress, and cancels it on Ctrl-C, after which there is no result. */
export async function followBulk<Result>(
  cli: Cli,
  doing: string,
  work: (watch: ProgressWatch<number>) => Promise<Result>,
): Promise<Result | undefined> {
  const signal = interruption();
  let done = 0;
  const status = openStatusArea(() => [`${doing}: ${Math.floor(done * 100)}%. Ctrl-C cancels.`]);
  try {
    return await work({ signal, onProgress: (share) => (done = share) }).finally(() => status.close());
  } catch (error) {
    if (!signal.aborted) throw error;
    cli.say('Cancelled.');
    cli.outcome = 'cancelled';
    return undefined;
  }
}
