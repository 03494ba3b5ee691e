import { useMutation } from '@tanstack/react-query';
import { useMemo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { holderOf, labelOf, topStepOf } from '../../../main/log/ids.ts';
import { stands } from '../../../main/log/rows.ts';
import { isLive } from '../../../main/log/run-status.ts';
import type { Execution } from '../../../main/log/run-view.ts';
import { api } from '../../api/client.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { StepGraph } from '../../components/graph/step-graph.tsx';
import { InlineEdit } from '../../components/inline-edit.tsx';
import { Card, Muted, PageBody, Section, Stack } from '../../components/layout.tsx';
import { Paged } from '../../components/paged.tsx';
import { StatusIcon } from '../../components/status.tsx';
import { useFormat } from '../../lib/format.ts';
import { navigate, withQuery } from '../../lib/route.ts';
import { stepView } from '../../steps/index.ts';
import { AnswerDocument } from './answer/document.tsx';
import { Effort } from './effort.tsx';
import { Ending } from './ending.tsx';
import { Files } from './files.tsx';
import { executionState, hasChain, timeTaken, type RunSteps } from './progress.ts';
import { Questions } from './questions.tsx';
import styles from './run.module.css';
import { Facts } from './spending.tsx';
import { PagesRead } from './step/reading.tsx';
import { Streams } from './step/stream.tsx';
import type { Run } from './use-run.ts';
import { Waits } from './waits.tsx';

const mostRemarks = 5;
/** A longer chain is shown as a list, which has no captions. */
const mostCaptions = 150;

/** A nested step is found under the step of the top chain that holds it. */
const stepPath = ({ id }: Execution): string => withQuery({ tab: 'steps', step: topStepOf(id), pass: null });

function ActiveSteps({ run }: { run: Run }): ReactNode {
  const { t } = useTranslation('runs');
  const running = [...run.view.executions.values()].filter(
    (execution) => execution.status === 'running' && executionState(run, execution) === 'running',
  );
  const holders = new Set(running.map(({ scope }) => holderOf(scope)));
  const active = running.filter(({ id }) => !holders.has(id));
  if (active.length === 0) return null;
  return (
    <Section title={t('answer.now')}>
      <Card>
        <Paged items={active}>
          {(execution) => (
            <Stack key={execution.id} gap={2}>
              <a className={styles.active} href={stepPath(execution)}>
                <StatusIcon status="running" />
                {[
                  run.view.executions.get(holderOf(execution.scope))?.title,
                  labelOf(execution.scope),
                  execution.title,
                ]
                  .filter(Boolean)
                  .join(' › ')}
                {execution.pass > 1 && <Muted>{t('step.pass', { pass: execution.pass })}</Muted>}
              </a>
              <Streams effects={execution.effects} />
            </Stack>
          )}
        </Paged>
      </Card>
    </Section>
  );
}

/** What the reader should know before trusting the answer, such as that a fallback was used. */
function Caveats({ run: { view } }: { run: Run }): ReactNode {
  const { t } = useTranslation('runs');
  const format = useFormat();
  const remarksOn = (execution: Execution): string[] => [
    ...new Set(execution.notes.map(format.note)),
    ...[stepView(execution.stepType).caveat?.(execution, t) ?? []].flat(),
  ];
  const noted = [...view.executions.values()].filter(
    (execution) => stands(execution) && remarksOn(execution).length > 0,
  );
  if (noted.length === 0 && view.notes.length === 0) return null;
  return (
    <Section title={t('answer.caveats')}>
      <ul className={styles.caveats}>
        {[...new Set(view.notes.map(format.note))].map((text) => (
          <li key={text}>
            <StatusIcon status="warning" />
            <span>{text}</span>
          </li>
        ))}
        {noted.slice(0, mostRemarks).map((execution) => (
          <li key={execution.id}>
            <StatusIcon status="warning" />
            <span>
              <a href={stepPath(execution)}>{execution.title}</a>: {remarksOn(execution).join(' ')}
            </span>
          </li>
        ))}
      </ul>
      {noted.length > mostRemarks && (
        <Muted>{t('answer.moreCaveats', { count: noted.length - mostRemarks })}</Muted>
      )}
    </Section>
  );
}

function Graph({ steps, states, passes }: RunSteps): ReactNode {
  const { t } = useTranslation('runs');
  const format = useFormat();
  const captions = useMemo(() => {
    if (passes.size > mostCaptions) return undefined;
    const timed = [...passes].flatMap(([step, pass]): [number, string][] => {
      const time = timeTaken(pass);
      if (time === undefined) return [];
      const cost = pass.source ? t(`step.source.${pass.source}`) : format.duration(time);
      return [[step, pass.pass > 1 ? `${cost} · ${t('step.pass', { pass: pass.pass })}` : cost]];
    });
    return new Map(timed);
  }, [passes, format, t]);
  return (
    <Section title={t('tabs.steps')}>
      <StepGraph
        steps={steps}
        states={states}
        captions={captions}
        onSelect={(step) => navigate(withQuery({ tab: 'steps', step, pass: null }))}
      />
    </Section>
  );
}

function Note({ run: { detail } }: { run: Run }): ReactNode {
  const { t } = useTranslation('runs');
  const annotate = useMutation(api.runs.annotate.mutationOptions());
  return (
    <Section title={t('note.title')}>
      <InlineEdit
        multiline
        label={t('note.title')}
        placeholder={t('note.placeholder')}
        value={detail.note}
        onSave={(text) => annotate.mutateAsync({ id: detail.id, note: text.trim() })}
      />
    </Section>
  );
}

export function OverviewTab({ run, ...steps }: { run: Run } & RunSteps): ReactNode {
  const { t } = useTranslation(['runs', 'answer']);
  const { id, outputs } = run.detail;
  const ending = <Ending run={run} passes={steps.passes} />;
  const graph = hasChain(run) && <Graph {...steps} />;
  const results = (
    <>
      {outputs.length > 0 && (
        <Section title={t('answer.files')}>
          <Files runId={id} files={outputs} />
        </Section>
      )}
      <Caveats run={run} />
    </>
  );
  if (isLive(run.status))
    return (
      <PageBody>
        {ending}
        <Questions run={run} />
        <Waits run={run} />
        <ActiveSteps run={run} />
        {results}
        <Note run={run} />
        {graph}
      </PageBody>
    );
  return (
    <AnswerDocument
      run={run}
      before={
        <>
          {ending}
          <PagesRead view={run.view} />
        </>
      }
      after={results}
    >
      <Note run={run} />
      <Disclosure title={t('answer:making')} defaultOpen={run.status !== 'succeeded'}>
        <Stack>
          <Facts>
            <Effort run={run} />
          </Facts>
          {graph}
        </Stack>
      </Disclosure>
    </AnswerDocument>
  );
}
