import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { valueText } from '../../../main/text/fields.ts';
import { api, type Outputs } from '../../api/client.ts';
import { Button, LinkButton } from '../../components/button.tsx';
import { Row, Stack } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { TextBlock } from '../../components/text-block.tsx';
import { WordDiff } from '../../components/word-diff.tsx';
import { useFormat } from '../../lib/format.ts';
import { paths } from '../../lib/route.ts';
import { expectAnswer, type ShownExample, type ShownTest } from './actions.ts';
import styles from './examples.module.css';

type Item = Outputs['examples']['result'];

/** Whether what is expected is a whole answer, as opposed to a part of one or a pattern. */
const expectsWhole = ({ example: { match } }: Item): boolean => match !== 'contains' && match !== 'regex';

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <figure className={styles.part}>
      <figcaption>{title}</figcaption>
      {children}
    </figure>
  );
}

function Answer({ item, earlier }: { item: Item; earlier: string | undefined }): ReactNode {
  const { t } = useTranslation('examples');
  const { answer, example, differences, state } = item;
  if (answer === null) return null;
  const lines = (side: 'expected' | 'found'): string | undefined =>
    differences?.map((field) => `${field.name}: ${valueText(field[side]).replaceAll('\n', ', ')}`).join('\n');
  const isMiss = state === 'failed' && expectsWhole(item);
  const hasChanged =
    earlier !== undefined && earlier !== answer && !(isMiss && (differences ?? earlier === example.expected));
  return (
    <>
      {isMiss ? (
        <Part title={t('result.fromExpected')}>
          <WordDiff before={lines('expected') ?? example.expected} after={lines('found') ?? answer} />
        </Part>
      ) : (
        <Part title={t('form.expected')}>
          <TextBlock text={example.expected} />
        </Part>
      )}
      {hasChanged && (
        <Part title={t('result.fromEarlier')}>
          <WordDiff before={earlier} after={answer} />
        </Part>
      )}
      {!isMiss && !hasChanged && (
        <Part title={t('result.answer')}>
          <TextBlock text={answer} />
        </Part>
      )}
    </>
  );
}

/** How one example fared in one test. */
export function Result({
  chainId,
  example,
  test,
}: {
  chainId: string;
  example: ShownExample;
  test: ShownTest;
}): ReactNode {
  const { t } = useTranslation('examples');
  const format = useFormat();
  const result = useQuery(
    api.examples.result.queryOptions({ input: { test: test.id, example: example.id } }),
  );
  const hasTurned = [...test.worse, ...test.better].includes(example.id);
  const earlier = useQuery(
    api.examples.result.queryOptions({
      input: { test: test.against ?? '', example: example.id },
      enabled: hasTurned,
    }),
  ).data?.answer;
  return (
    <Loaded query={result} rows={2}>
      {(item) => {
        const { wouldPassWith, reasons, runId, state, differences } = item;
        const isCurrent = item.example.fingerprint === example.fingerprint;
        return (
          <Stack>
            {!isCurrent && <p>{t('result.changedSince')}</p>}
            {reasons.length > 0 && !differences && (
              <p className={styles.reason}>{reasons.map(format.message).join(' ')}</p>
            )}
            <Answer item={item} earlier={(hasTurned && earlier) || undefined} />
            <Row className={styles.wrap}>
              {runId && (
                <LinkButton size="sm" href={paths.run(runId)}>
                  {t('result.openRun')}
                </LinkButton>
              )}
              {wouldPassWith && state === 'failed' && isCurrent && (
                <Button size="sm" onClick={() => expectAnswer(chainId, example, wouldPassWith)}>
                  {t('result.expectThis')}
                </Button>
              )}
            </Row>
          </Stack>
        );
      }}
    </Loaded>
  );
}
