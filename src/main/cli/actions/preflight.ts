import { preflight } from '../../app/preflight/index.ts';
import type { Cli } from '../cli.ts';
import { canAsk } from '../terminal/ask.ts';
import { preflightJson } from '../terminal/preflight-json.ts';
import { preflightText } from '../terminal/preflight-text.ts';
import { runChoicesOf } from '../terminal/run-choices.ts';
import type { RunFlags } from '../terminal/run-options.ts';

export async function printPreflight(cli: Cli, chain: string, flags: RunFlags): Promise<void> {
  const request = { ...(await runChoicesOf(flags)), chain };
  const report = await preflight(await cli.app(), request, { canAsk: canAsk(), recognise: true });
  if (!report.ok) cli.outcome = 'refused';
  cli.print(preflightJson(report), () => preflightText(report));
}
