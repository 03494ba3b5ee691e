import { expect, test } from 'vitest';
import { putBlob } from '../../../src/main/library/blobs.ts';
import { clientOf } from '../../support/app.ts';
import { repriseInProcess } from '../../support/cli.ts';
import { appWithChain, typedStep } from '../../support/runs.ts';

test('a saved chain that now proves invalid is shown, exported and blocked, and an edit can mend it', async () => {
  const steps = [typedStep(1, 'wait', { condition: { type: 'after', seconds: 0 } })];
  const { app, chain } = await appWithChain(steps);
  // An earlier release kept such a step without reading it.
  const text = JSON.stringify({ steps: [typedStep(1, 'wait', {})] });
  app.library.write(() =>
    app.library.sqlite.prepare('update chain_versions set text_sha256 = ?').run(putBlob(app.library, text)),
  );
  const reprise = (...args: string[]) => repriseInProcess(args, { home: app.home });

  expect((await reprise('show', chain)).code).toBe(0);
  expect((await reprise('export', chain)).json().steps[0].step_config).toEqual({});
  expect((await reprise('preflight', chain, '--json')).json()).toMatchObject({
    ok: false,
    findings: [{ code: 'chain-has-fault', message: expect.stringContaining('step_config.condition') }],
  });
  expect((await reprise('run', chain, '--force')).code).toBe(2);
  const mended = await (await clientOf(app)).preflight.check({ chain, draft: JSON.stringify({ steps }) });
  expect(mended.ok).toBe(true);
});
