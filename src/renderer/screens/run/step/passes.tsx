// A step holds a nested chain, which holds steps, so these components stay in one file.
import { useMemo, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { type WrittenStep, listedSteps } from '../../../../main/chain/editing/steps.ts';
import { chainsInside } from '../../../../main/chain/nesting.ts';
import type { Scope } from '../../../../main/log/events.ts';
import { labelOf } from '../../../../main/log/ids.ts';
import { isLive } from '../../../../main/log/run-status.ts';
import { Disclosure } from '../../../components/disclosure.tsx';
import { Segmented, Select } from '../../../components/field.tsx';
import { Card, Row, Section, Stack } from '../../../components/layout.tsx';
import { Paged } from '../../../components/paged.tsx';
import { Callout, StatusIcon } from '../../../components/status.tsx';
import { StepSettings } from '../../../components/steps/step-settings.tsx';
import { useFormat } from '../../../lib/format.ts';
import { stepView } from '../../../steps/index.ts';
import { executionsIn, executionState, latestPasses, timeTaken, withLoggedSteps } from '../progress.ts';
import { Questions } from '../questions.tsx';
import type { Run } from '../use-run.ts';
import { Waits } from '../waits.tsx';
import { Calls } from './calls.tsx';
import { Given } from './given.tsx';
import { asText, fieldsOf, type PassProps } from './props.ts';
import { WhatWasRead } from './reading.tsx';
import { PassFacts, Remarks } from './remarks.tsx';
import { Replan } from './replan.tsx';
import { Result } from './result.tsx';
import styles from './step.module.css';
import { Streams } from './stream.tsx';

const mostSideBySide = 5;

function NestedChain({ run, step, execution, scope }: PassProps & { scope: Scope }): ReactNode {
  const { t } = useTranslation('runs');
  const format = useFormat();
  const agent = run.view.chains.get(scope)?.agent ?? asText(fieldsOf(execution).agent_selected);
  const known = useMemo(
    () => listedSteps(chainsInside(step.json).find(({ name = '' }) => name === agent)?.value),
    [step, agent],
  );
  if (!run.view.chains.has(scope)) return agent && <Callout>{t('nested.agent', { agent })}</Callout>;
  const passes = latestPasses(run, scope);
  const title = agent ? t('nested.agent', { agent }) : t('nested.title');
  return (
    <Section title={[title, labelOf(scope)].filter(Boolean).join(' · ')}>
      <Card>
        <Paged items={withLoggedSteps(known, passes)}>
          {(inner) => {
            const pass = passes.get(inner.number);
            const time = pass && timeTaken(pass);
            return (
              <div key={inner.number} className={styles.call}>
                <Disclosure
                  title={
                    <>
                      <StatusIcon status={pass ? executionState(run, pass) : 'pending'} />
                      <span>
                        {inner.number}. {inner.title}
                      </span>
                    </>
                  }
                  detail={time !== undefined && format.duration(time)}
                >
                  <StepPasses run={run} step={inner} scope={scope} />
                </Disclosure>
              </div>
            );
          }}
        </Paged>
      </Card>
    </Section>
  );
}

function Pass(props: PassProps): ReactNode {
  const { run, execution } = props;
  const state = executionState(run, execution);
  // An imported run may name the agent that was chosen, and hold none of its steps.
  const scopes = execution.nested.length > 0 ? execution.nested : [execution.id];
  return (
    <>
      <PassFacts {...props} />
      <Remarks {...props} />
      {state === 'waiting' && <Questions run={run} step={execution.step} />}
      {state === 'waiting' && <Waits run={run} only={execution.id} />}
      {state === 'running' && !stepView(execution.stepType).showsProgress && (
        <Streams effects={execution.effects} />
      )}
      <Result {...props} />
      {scopes.map((scope) => (
        <NestedChain key={scope} {...props} scope={scope} />
      ))}
      {execution.decision && <Replan decision={execution.decision} remarks={execution.remarks} />}
      {state !== 'running' && <WhatWasRead effects={execution.effects} />}
      <Calls {...props} />
      <Given {...props} />
    </>
  );
}

interface StepPassesProps {
  run: Run;
  step: WrittenStep;
  scope?: Scope;
  /** The pass to show first. By default the latest. */
  firstShown?: string;
}

/** All that one step did. If a loop or RE-PLAN ran it again, one pass at a time. */
export function StepPasses({ run, step, scope, firstShown }: StepPassesProps): ReactNode {
  const { t } = useTranslation('runs');
  const [chosen, setChosen] = useState(firstShown);
  const passes = executionsIn(run, scope).filter((execution) => execution.step === step.number);
  const execution = passes.find(({ pass }) => String(pass) === chosen) ?? passes.at(-1);
  if (!execution)
    return (
      <Stack gap={4}>
        <Callout>{t(isLive(run.status) ? 'step.notYet' : 'step.notReached')}</Callout>
        <StepSettings step={step} />
      </Stack>
    );
  const choice = {
    value: String(execution.pass),
    options: passes.map(({ pass }) => ({ value: String(pass), label: t('step.pass', { pass }) })),
    onChange: setChosen,
  };
  return (
    <Stack gap={4}>
      {passes.length > 1 && (
        <Row>
          {passes.length > mostSideBySide ? (
            <Select className={styles.passes} aria-label={t('step.passes')} {...choice} />
          ) : (
            <Segmented label={t('step.passes')} {...choice} />
          )}
        </Row>
      )}
      <Pass key={execution.id} run={run} step={step} execution={execution} />
    </Stack>
  );
}
