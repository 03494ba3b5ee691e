import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { ReplanDecision, ReplanRemarks } from '../../../../main/log/events.ts';
import { Badge } from '../../../components/badge.tsx';
import { Card, Item, Section } from '../../../components/layout.tsx';
import { StatusIcon } from '../../../components/status.tsx';
import { useFormat } from '../../../lib/format.ts';

/** How the chain's RE-PLAN policy judged a step: the decision, and each checker's vote. */
export function Replan({
  decision,
  remarks,
}: {
  decision: ReplanDecision;
  remarks?: ReplanRemarks;
}): ReactNode {
  const { t } = useTranslation('runs');
  const {
    final_action: action,
    rollback_target: target,
    feedback_passed: feedback,
    checker_votes: votes,
  } = decision;
  const format = useFormat();
  const reasons = votes.map(({ reason }, index) =>
    format.message({ ...remarks?.votes[index], message: reason }),
  );
  const note = format.message({ ...remarks?.note, message: decision.note });
  const place =
    target?.checkpoint_name ?? (target?.step_number ? t('step.numbered', { step: target.step_number }) : '');
  return (
    <Section title={t('replan.title')}>
      <Card>
        <Item
          icon={<StatusIcon status={action === 'continue' ? 'succeeded' : 'warning'} />}
          title={
            <>
              {t(`replan.action.${action}`)}
              {place && <Badge>{place}</Badge>}
              {decision.budget_exhausted && <Badge tone="warning">{t('replan.exhausted')}</Badge>}
            </>
          }
          detail={feedback.length > 0 ? t('replan.feedback', { feedback: feedback.join(' ') }) : note}
        />
        {votes.map((vote, index) => (
          <Item
            key={vote.checker_name}
            title={t('purpose.checker', { name: vote.checker_name })}
            detail={reasons[index]}
            actions={<Badge>{t(`replan.action.${vote.action}`)}</Badge>}
          />
        ))}
      </Card>
    </Section>
  );
}
