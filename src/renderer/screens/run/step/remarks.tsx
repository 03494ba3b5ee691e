import { Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Note } from '../../../../main/messages/notes/index.ts';
import { Badge } from '../../../components/badge.tsx';
import { Callout, StatusBadge } from '../../../components/status.tsx';
import { useStepTypes } from '../../../components/steps/step-types.tsx';
import { useFormat } from '../../../lib/format.ts';
import { executionState, timeTaken } from '../progress.ts';
import { Fact, Facts, Spending } from '../spending.tsx';
import type { PassProps } from './props.ts';

export function PassFacts({ run, execution }: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const format = useFormat();
  const { name } = useStepTypes()(execution.stepType);
  const { source, spend, metrics = {} } = execution;
  const time = timeTaken(execution);
  return (
    <Facts>
      <StatusBadge status={executionState(run, execution)} />
      {source && <Badge tone="accent">{t(`step.source.${source}`)}</Badge>}
      <Fact>{name}</Fact>
      {time !== undefined && !source && <Fact icon={Clock}>{format.duration(time)}</Fact>}
      <Spending spend={spend} />
      {Object.entries(metrics).map(([metric, score]) => (
        <Badge key={metric}>
          {metric}: {format.number(score)}
        </Badge>
      ))}
    </Facts>
  );
}

function Notes({ notes }: { notes: readonly Note[] }): ReactNode {
  const format = useFormat();
  return [...new Set(notes.map(format.note))].map((text) => (
    <Callout key={text} tone="warning">
      {text}
    </Callout>
  ));
}

/** Why a pass failed, was skipped, was undone or was followed by another. */
export function Remarks({ run, execution }: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const format = useFormat();
  const { failure, skip, restart, rolledBack, notes } = execution;
  const state = executionState(run, execution);
  return (
    <>
      {failure && (
        <Callout tone="danger" title={t('step.failed')}>
          {format.message(failure)}
        </Callout>
      )}
      {skip?.reason === 'branch' && <Callout>{t('step.skippedByBranch', { step: skip.by })}</Callout>}
      {skip?.reason === 'ended' && <Callout>{t('step.skippedByEnd', { step: skip.by })}</Callout>}
      {state === 'pending' && <Callout>{t('step.notReached')}</Callout>}
      {(state === 'cancelled' || state === 'interrupted') && <Callout>{t('step.cutShort')}</Callout>}
      {rolledBack && <Callout>{t('step.rolledBack')}</Callout>}
      {restart && <Callout>{t('step.loopedBack', { step: restart.head })}</Callout>}
      <Notes notes={notes} />
    </>
  );
}
