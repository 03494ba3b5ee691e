import { Pin } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { listedSteps } from '../../../main/chain/editing/steps.ts';
import { isLive } from '../../../main/log/run-status.ts';
import { Badge } from '../../components/badge.tsx';
import { Page } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { Progress, StatusBadge } from '../../components/status.tsx';
import { Tabs } from '../../components/tabs.tsx';
import { useCommands } from '../../lib/commands.ts';
import { useFormat } from '../../lib/format.ts';
import { paths, useQueryChoice } from '../../lib/route.ts';
import { nameOf } from '../runs/actions.ts';
import { Effort } from './effort.tsx';
import { InputsTab } from './inputs-tab.tsx';
import { OverviewTab } from './overview-tab.tsx';
import { executionState, latestPasses, runState, withLoggedSteps, type RunSteps } from './progress.ts';
import { RunActions } from './run-actions.tsx';
import styles from './run.module.css';
import { Fact, Facts } from './spending.tsx';
import { StepsTab } from './steps-tab.tsx';
import { Timeline } from './timeline.tsx';
import { useRun, type Run } from './use-run.ts';

const tabNames = ['answer', 'steps', 'timeline', 'inputs'] as const;

function useSteps(run: Run): RunSteps {
  const { chainDocument } = run.detail;
  const known = useMemo(() => listedSteps(chainDocument), [chainDocument]);
  return useMemo(() => {
    const passes = latestPasses(run);
    const states = new Map([...passes].map(([step, pass]) => [step, executionState(run, pass)]));
    return { steps: withLoggedSteps(known, passes), passes, states };
  }, [run, known]);
}

function Summary({ run, steps, states, isBrief }: { run: Run; isBrief: boolean } & RunSteps): ReactNode {
  const { t } = useTranslation('runs');
  const format = useFormat();
  const { startedAt, cost, isImported, pinned } = run.detail;
  const done = [...states.values()].filter((state) =>
    ['succeeded', 'failed', 'skipped'].includes(state),
  ).length;
  const progress = t('progress', { done, count: steps.length });
  return (
    <div className={styles.summary}>
      <Facts>
        <Fact>{isLive(run.status) ? progress : format.dateTime(startedAt)}</Fact>
        {isBrief ? Boolean(cost) && <Fact>{format.dollars(cost ?? 0)}</Fact> : <Effort run={run} />}
        {isImported && <Badge>{t('imported')}</Badge>}
        {pinned && <Badge icon={Pin}>{t('actions.isPinned')}</Badge>}
      </Facts>
      {isLive(run.status) && (
        <Progress
          label={progress}
          value={done}
          max={steps.length}
          tone={run.status === 'waiting' ? 'warning' : 'accent'}
        />
      )}
    </div>
  );
}

function RunPage({ run }: { run: Run }): ReactNode {
  const { t } = useTranslation('runs');
  const [tab, setTab] = useQueryChoice('tab', tabNames);
  const steps = useSteps(run);
  const tabs = tabNames.map((value) => ({
    value,
    label: t(`tabs.${value}`),
    count: value === 'steps' ? steps.steps.length : 0,
  }));
  useCommands(
    t('run'),
    tabs.map(({ value, label }, index) => ({ label, shortcut: String(index + 1), run: () => setTab(value) })),
  );
  return (
    <Page
      title={nameOf(run.detail)}
      parent={{ label: t('title'), href: paths.runs() }}
      badge={
        <output className={styles.state}>
          <StatusBadge status={runState(run)} />
        </output>
      }
      actions={<RunActions run={run} />}
    >
      <div className={styles.screen}>
        <Summary run={run} isBrief={tab === 'answer' && !isLive(run.status)} {...steps} />
        <Tabs label={t('run')} value={tab} tabs={tabs} onChange={setTab}>
          {tab === 'answer' && <OverviewTab run={run} {...steps} />}
          {tab === 'steps' && <StepsTab run={run} {...steps} />}
          {tab === 'timeline' && <Timeline run={run} />}
          {tab === 'inputs' && <InputsTab run={run} />}
        </Tabs>
      </div>
    </Page>
  );
}

export function RunScreen({ runId }: { runId: string }): ReactNode {
  const { t } = useTranslation('runs');
  const query = useRun(runId);
  if (query.data) return <RunPage run={query.data} />;
  return (
    <Page title={t('run')} parent={{ label: t('title'), href: paths.runs() }}>
      <Loaded query={query}>{() => null}</Loaded>
    </Page>
  );
}
