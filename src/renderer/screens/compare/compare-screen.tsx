import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { ArrowLeftRight, ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Outputs } from '../../api/client.ts';
import { Badge } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { Disclosure } from '../../components/disclosure.tsx';
import { Card, Muted, Page, PageBody, Row, Section, Stack } from '../../components/layout.tsx';
import { Paged } from '../../components/paged.tsx';
import { Loaded } from '../../components/states.tsx';
import { Callout, StatusBadge, StatusIcon } from '../../components/status.tsx';
import { useFormat } from '../../lib/format.ts';
import { navigate, paths } from '../../lib/route.ts';
import { nameOf } from '../runs/actions.ts';
import { useBriefCost } from '../runs/brief-cost.ts';
import styles from './compare.module.css';
import { DifferenceRow, TextChanges } from './differences.tsx';

type Comparison = Outputs['runs']['compare'];
type StepPair = Comparison['steps'][number];

function RunCard({ id, side }: { id: string; side: 'first' | 'second' }): ReactNode {
  const { t } = useTranslation('runs');
  const format = useFormat();
  const costOf = useBriefCost();
  const { data: run } = useQuery(api.runs.get.queryOptions({ input: { id } }));
  if (!run) return <div />;
  return (
    <a className={styles.run} href={paths.run(id)}>
      <Row>
        <Badge tone={side === 'first' ? 'danger' : 'success'}>{t(`comparison.${side}`)}</Badge>
        <Muted>
          {format.dateTime(run.startedAt)} · {id.slice(0, 6)}
        </Muted>
      </Row>
      <strong>
        <StatusIcon status={run.status} /> {nameOf(run)}
      </strong>
      <small>{[run.tokens !== null && run.model, costOf(run)].filter(Boolean).join(' · ')}</small>
    </a>
  );
}

function StepChanges({ pair: { before, after } }: { pair: StepPair }): ReactNode {
  const format = useFormat();
  const results = { before: before?.result ?? '', after: after?.result ?? '' };
  const failures = new Set(
    [before, after].flatMap((side) => (side?.failure ? format.message(side.failure) : [])),
  );
  return (
    <Stack gap={2}>
      {before?.status !== after?.status && (
        <Row>
          <StatusBadge status={before?.status ?? 'pending'} />
          <ArrowRight />
          <StatusBadge status={after?.status ?? 'pending'} />
        </Row>
      )}
      {[...failures].map((failure) => (
        <Callout key={failure} tone="danger">
          {failure}
        </Callout>
      ))}
      {(results.before || results.after) && <TextChanges {...results} />}
    </Stack>
  );
}

/** Empty unless the run succeeded: what a broken run last said is no answer. */
function useAnswer(id: string): UseQueryResult<string> {
  const status = useQuery(api.runs.get.queryOptions({ input: { id } })).data?.status;
  const select = (answer: string): string => (status === 'succeeded' ? answer : '');
  return useQuery(api.runs.answer.queryOptions({ input: { id }, enabled: status !== undefined, select }));
}

function AnswerChanges({ before, after }: { before: string; after: string }): ReactNode {
  const { t } = useTranslation('runs');
  if (before === after) return <Muted>{t(before ? 'comparison.sameAnswer' : 'comparison.noAnswers')}</Muted>;
  if (before && after) return <TextChanges before={before} after={after} />;
  return (
    <Muted>{t('comparison.oneAnswer', { side: t(before ? 'comparison.first' : 'comparison.second') })}</Muted>
  );
}

function Answers({ leftId, rightId }: { leftId: string; rightId: string }): ReactNode {
  const { t } = useTranslation('runs');
  const [before, after] = [useAnswer(leftId), useAnswer(rightId)];
  return (
    <Section title={t('answer.title')}>
      <Loaded query={before}>
        {(left) => <Loaded query={after}>{(right) => <AnswerChanges before={left} after={right} />}</Loaded>}
      </Loaded>
    </Section>
  );
}

function Differences({
  comparison: { inputs, steps, cause },
  children,
}: {
  comparison: Comparison;
  children: ReactNode;
}): ReactNode {
  const { t } = useTranslation('runs');
  const [first, ...later] = steps.filter((pair) => pair.changed);
  const same = steps.filter((pair) => !pair.changed).length;
  return (
    <>
      <Section title={t('comparison.why')}>
        {(inputs.length === 0 || cause === 'unfinished') && (
          <Callout>
            {cause && inputs.length === 0 && `${t('comparison.sameInputs')} `}
            {cause && first
              ? t(`comparison.cause.${cause}`, { step: first.number })
              : t('comparison.identical')}
          </Callout>
        )}
        {inputs.length > 0 && (
          <Card>
            <Paged items={inputs}>
              {(difference, index) => <DifferenceRow key={index} difference={difference} />}
            </Paged>
          </Card>
        )}
      </Section>
      {first && (
        <Section title={t('comparison.diverged', { step: first.number, title: first.title })}>
          <StepChanges pair={first} />
        </Section>
      )}
      {children}
      {later.length > 0 && (
        <Section title={t('comparison.later')}>
          <Card>
            <Paged items={later}>
              {(pair) => (
                <Disclosure key={pair.number} title={`${pair.number}. ${pair.title}`}>
                  <StepChanges pair={pair} />
                </Disclosure>
              )}
            </Paged>
          </Card>
        </Section>
      )}
      {same > 0 && <Muted>{t('comparison.sameSteps', { count: same })}</Muted>}
    </>
  );
}

export function CompareScreen({ leftId, rightId }: { leftId: string; rightId: string }): ReactNode {
  const { t } = useTranslation('runs');
  const query = useQuery(api.runs.compare.queryOptions({ input: { first: leftId, second: rightId } }));
  return (
    <Page
      title={t('compare')}
      parent={{ label: t('title'), href: paths.runs() }}
      actions={
        <Button
          variant="ghost"
          icon={ArrowLeftRight}
          onClick={() => navigate(paths.compare(rightId, leftId), { replace: true })}
        >
          {t('comparison.swap')}
        </Button>
      }
    >
      <Loaded query={query}>
        {(comparison) => (
          <PageBody>
            <div className={styles.runs}>
              <RunCard id={leftId} side="first" />
              <RunCard id={rightId} side="second" />
            </div>
            <Differences comparison={comparison}>
              <Answers leftId={leftId} rightId={rightId} />
            </Differences>
          </PageBody>
        )}
      </Loaded>
    </Page>
  );
}
