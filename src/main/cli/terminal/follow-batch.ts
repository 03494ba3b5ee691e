import type { Batch } from '../../app/batches/results.ts';
import type { StartedBatch } from '../../app/batches/start.ts';
import type { BatchHost } from '../../app/batches/work.ts';
import { terminalVoice } from '../../app/settings/preferences.ts';
import type { Cli } from '../cli.ts';
import { oneLine } from '../text.ts';
import { terminalPerson } from './ask.ts';
import { endLine } from './batch-text.ts';
import { findingLine } from './format.ts';
import { openStatusArea } from './status-area.ts';

/** Shows a batch's items as they go. Once it has begun, the command counts as failed until the caller says otherwise. */
export async function followBatch(
  cli: Cli,
  signal: AbortSignal,
  begin: (host: BatchHost) => StartedBatch | Promise<StartedBatch>,
): Promise<Batch> {
  const app = await cli.app();
  const running = new Set<string>();
  const said = new Set<string>();
  let [ended, total] = [0, 0];
  const area = openStatusArea(() => [
    ...[...running].map((label) => `… ${label}`),
    `${ended} of ${total} done · Ctrl-C stops`,
  ]);
  try {
    const started = await begin({
      signal,
      person: terminalPerson(cli, area),
      onQueued: (items) => void (total = items),
      onItemStarted(label, { findings }) {
        running.add(label);
        for (const found of findings) {
          const line = `${found.file === undefined ? '' : `${oneLine(label, 50)}: `}${findingLine(found)}`;
          const isNews =
            found.severity !== 'note' && found.code !== 'run-call-may-repeat' && !said.has(found.key);
          if (isNews) area.above(() => cli.say(line));
          said.add(found.key);
        }
      },
      onItemEnded(end) {
        running.delete(end.label);
        const line = `[${++ended}/${total}] ${endLine(end, terminalVoice(app))}`;
        area.above(() => cli.say(line));
      },
    });
    cli.outcome = 'failed';
    return await started.ended;
  } finally {
    area.close();
  }
}
