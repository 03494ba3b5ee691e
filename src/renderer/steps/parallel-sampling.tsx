import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { listOrEmpty } from '../../main/chain/json.ts';
import { objectOrEmpty } from '../../main/chain/care.ts';
import { Badge } from '../components/badge.tsx';
import { Disclosure } from '../components/disclosure.tsx';
import { Card, Muted, Stack } from '../components/layout.tsx';
import { Paged } from '../components/paged.tsx';
import { Progress } from '../components/status.tsx';
import { Labelled } from '../screens/run/step/calls.tsx';
import { asText, fieldsOf, resultOf, type PassProps } from '../screens/run/step/props.ts';
import { Readable } from '../screens/run/step/readable.tsx';
import styles from '../screens/run/step/step.module.css';

function Vote({ tally }: { tally: [string, number][] }): ReactNode {
  const { t } = useTranslation('runs');
  const total = tally.reduce((sum, [, count]) => sum + count, 0);
  return (
    <Labelled label={t('samples.vote')}>
      <Card>
        <Paged items={tally}>
          {([text, count], index) => (
            <div key={text} className={styles.vote}>
              <p className={styles.clamped}>{text.slice(0, 500)}</p>
              <Muted>{t('samples.votes', { votes: count, total })}</Muted>
              <Progress
                label={t('samples.votes', { votes: count, total })}
                value={count}
                max={total}
                tone={index === 0 && count > 1 ? 'success' : 'neutral'}
              />
            </div>
          )}
        </Paged>
      </Card>
    </Labelled>
  );
}

export function Samples({ execution }: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const {
    candidates,
    vote_distribution: votes,
    judge_reply: judgement,
    judge_selected_index: judged,
  } = fieldsOf(execution);
  const winner = resultOf(execution);
  const texts = listOrEmpty(candidates).map(asText);
  const chosen = typeof judged === 'number' ? judged : texts.indexOf(winner);
  const tally = Object.entries(objectOrEmpty(votes))
    .map(([text, count]): [string, number] => [text, Number(count) || 0])
    .sort((left, right) => right[1] - left[1]);
  return (
    <Stack gap={4}>
      <Readable text={winner} />
      {tally.length > 0 && <Vote tally={tally} />}
      {asText(judgement) && (
        <Labelled label={t('samples.judge')}>
          <Readable compact text={asText(judgement)} />
        </Labelled>
      )}
      {texts.length > 0 && (
        <Labelled label={t('samples.all')}>
          <Card>
            <Paged items={texts}>
              {(text, index) => (
                <div key={index} className={styles.call}>
                  <Disclosure
                    title={
                      <>
                        <span>{t('purpose.sample', { number: index + 1 })}</span>
                        {index === chosen && (
                          <Badge tone="success" icon={Check}>
                            {t('samples.chosen')}
                          </Badge>
                        )}
                      </>
                    }
                    detail={text.slice(0, 120)}
                  >
                    <Readable compact text={text} />
                  </Disclosure>
                </div>
              )}
            </Paged>
          </Card>
        </Labelled>
      )}
    </Stack>
  );
}
