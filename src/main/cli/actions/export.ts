import { exportChain, findChain } from '../../app/chains/index.ts';
import { exportBundle } from '../../app/exchange/export-bundle.ts';
import { writeExport } from '../../app/exchange/write-export.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { describe } from '../../messages/index.ts';
import type { Cli } from '../cli.ts';
import { followBulk } from '../terminal/bulk.ts';
import { byteSize, count } from '../text.ts';

export interface ExportOptions {
  out?: string;
  bundle?: string;
  runs?: true;
}

export async function exportAction(
  cli: Cli,
  chain: string,
  { out, bundle, runs: withRuns }: ExportOptions,
): Promise<void> {
  if (withRuns && !bundle) throw new RepriseError('export-runs-need-bundle');
  const app = await cli.app();
  const saved = await findChain(app, chain);
  const { id, name } = saved;
  if (bundle) {
    const packed = await followBulk(cli, 'Packing', (watch) =>
      exportBundle(app, [saved], { path: bundle, withRuns }, watch),
    );
    if (!packed) return;
    const { sizeBytes, files, runs, notes } = packed;
    const warnings = notes.map((noted) => describe(noted, 'en'));
    for (const warning of warnings) cli.say(`Warning: ${warning}`);
    const contents = `${count(files, 'file')} and ${count(runs, 'run')}`;
    return cli.print(
      { id, name, path: bundle, files, runs, warnings },
      () => `Wrote “${name}” with ${contents} to ${bundle} (${byteSize(sizeBytes)}).`,
    );
  }
  const text = exportChain(app, saved);
  if (!out) return cli.write(text.endsWith('\n') ? text : `${text}\n`);
  await writeExport(out, text);
  cli.print({ id, name, path: out }, () => `Wrote “${name}” to ${out}.`);
}
