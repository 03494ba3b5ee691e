import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { topScope } from '../../../main/log/events.ts';
import { isLive } from '../../../main/log/run-status.ts';
import { LinkButton } from '../../components/button.tsx';
import { Callout } from '../../components/status.tsx';
import { useFormat } from '../../lib/format.ts';
import { withQuery } from '../../lib/route.ts';
import type { RunSteps } from './progress.ts';
import type { Run } from './use-run.ts';

/** Why a run is not going on, or did not succeed, and what can be done about it. */
export function Ending({ run, passes }: { run: Run } & Pick<RunSteps, 'passes'>): ReactNode {
  const { t } = useTranslation('runs');
  const format = useFormat();
  const { status, view } = run;
  if (isLive(status))
    return view.status === 'paused' && <Callout tone="warning">{t('ending.paused')}</Callout>;
  if (status === 'succeeded') return null;

  const stop = view.chains.get(topScope)?.stop;
  const advice = run.detail.isResumable ? t('ending.resumable') : '';
  if (stop?.reason === 'budget')
    return (
      <Callout tone="warning" title={t('ending.budget')}>
        {advice}
      </Callout>
    );
  if (status === 'cancelled') return <Callout title={t('ending.cancelled')}>{advice}</Callout>;
  if (status === 'interrupted')
    return (
      <Callout tone="warning" title={t('ending.interrupted')}>
        {advice}
      </Callout>
    );

  const failed = [...passes.values()].find((pass) => pass.failure);
  const step = failed?.step ?? stop?.step;
  const reasons = [failed?.failure, stop?.reason !== 'fail-fast' && stop].map(
    (said) => said && format.message(said),
  );
  return (
    <Callout
      tone="danger"
      title={failed ? t('ending.stepFailed', { step: failed.step, title: failed.title }) : t('ending.failed')}
      actions={
        step !== undefined && (
          <LinkButton size="sm" href={withQuery({ tab: 'steps', step })}>
            {t('ending.showStep')}
          </LinkButton>
        )
      }
    >
      {[...new Set([...reasons, advice])].filter(Boolean).join('\n')}
    </Callout>
  );
}
