import { Gavel } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { listOrEmpty, isJsonObject } from '../../main/chain/json.ts';
import type { Execution } from '../../main/log/run-view.ts';
import { Muted, Stack } from '../components/layout.tsx';
import { Markdown } from '../components/markdown/markdown.tsx';
import { Paged } from '../components/paged.tsx';
import { Labelled } from '../screens/run/step/calls.tsx';
import { asText, fieldsOf, purposeOf, replyOf, resultOf, type PassProps } from '../screens/run/step/props.ts';
import styles from '../screens/run/step/step.module.css';

interface Turn {
  round: number;
  role: string;
  argument: string;
}

const tones = ['accent', 'warning', 'success', 'danger', 'neutral'];

/** From the transcript, or from the requests while the debate goes on or if it broke off. */
function turnsOf(execution: Execution): Turn[] {
  const transcript = listOrEmpty(fieldsOf(execution).transcript).filter(isJsonObject);
  if (transcript.length > 0)
    return transcript.map(({ round, role, argument }) => ({
      round: Number(round),
      role: asText(role),
      argument: asText(argument),
    }));
  return execution.effects.flatMap((effect) => {
    const purpose = purposeOf(effect);
    if (purpose?.code !== 'round' || effect.end?.error) return [];
    return {
      round: Number(purpose.params.number),
      role: asText(purpose.params.role),
      argument: replyOf(effect),
    };
  });
}

export function Debate({ execution }: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const { topic, converged } = fieldsOf(execution);
  const turns = turnsOf(execution);
  const roles = [...new Set(turns.map(({ role }) => role))];
  const judging = execution.effects.findLast((effect) => purposeOf(effect)?.code === 'judge');
  const verdict = resultOf(execution) || (judging ? replyOf(judging) : '');
  return (
    <Stack gap={4}>
      {asText(topic) && (
        <Labelled label={t('debate.topic')}>
          <p className={styles.clamped}>{asText(topic)}</p>
        </Labelled>
      )}
      <Paged items={turns}>
        {({ round, role, argument }, index) => (
          <Fragment key={index}>
            {round !== turns[index - 1]?.round && (
              <div className={styles.round}>{t('purpose.round', { number: round })}</div>
            )}
            <div className={styles.turn} data-tone={tones[roles.indexOf(role) % tones.length]}>
              <span aria-hidden>{Array.from(role)[0]}</span>
              <strong>{role}</strong>
              {argument ? <Markdown compact text={argument} /> : <Muted>…</Muted>}
            </div>
          </Fragment>
        )}
      </Paged>
      {converged === true && <div className={styles.round}>{t('debate.converged')}</div>}
      {verdict && (
        <div className={styles.turn} data-tone="neutral" data-verdict>
          <span aria-hidden>
            <Gavel />
          </span>
          <strong>{t('debate.verdict')}</strong>
          <Markdown text={verdict} />
        </div>
      )}
    </Stack>
  );
}
