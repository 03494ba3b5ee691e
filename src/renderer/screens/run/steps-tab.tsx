import { ChevronDown, ListTree, Pencil, SlidersHorizontal, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { WrittenStep } from '../../../main/chain/editing/steps.ts';
import { isLive } from '../../../main/log/run-status.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { PageBody, Row, Stack } from '../../components/layout.tsx';
import { Menu } from '../../components/menu.tsx';
import { EmptyState, ErrorBoundary } from '../../components/states.tsx';
import { StepList } from '../../components/steps/step-list.tsx';
import { Tooltip } from '../../components/tooltip.tsx';
import { useCommands } from '../../lib/commands.ts';
import { navigate, paths, setQuery, useRoute } from '../../lib/route.ts';
import { askForChanges } from './changes-dialog.tsx';
import { useLaunch } from './launch.tsx';
import { executionsIn, hasChain, type RunSteps } from './progress.ts';
import styles from './run.module.css';
import { StepPasses } from './step/passes.tsx';
import type { Run } from './use-run.ts';

function StepActions({ run, step }: { run: Run; step: number }): ReactNode {
  const { t } = useTranslation('runs');
  const { launch, isLaunching, dialog } = useLaunch();
  const { id, chainId, chainToday } = run.detail;
  const rerun = {
    label: t('actions.fromStep'),
    icon: StepForward,
    run: () => launch({ rerun: id, fromStep: step }),
  };
  // With the chain as it is today, a step that has been mended since is the one that runs.
  const rerunLatest = {
    label: t('actions.fromStepLatest'),
    icon: StepForward,
    run: () => launch({ rerun: id, fromStep: step, latest: true }),
  };
  const rerunChanged = {
    label: t('actions.fromStepWithChanges'),
    icon: SlidersHorizontal,
    run: () => askForChanges({ run, fromStep: step, launch }),
  };
  const ways = chainToday ? [rerun, rerunLatest, rerunChanged] : [rerun, rerunChanged];
  useCommands(t('run'), ways);
  return (
    <Row gap={1}>
      {chainId && chainToday && (
        <IconButton
          size="sm"
          icon={Pencil}
          label={t('actions.editStep')}
          onClick={() => navigate(paths.editor(chainId, { step }))}
        />
      )}
      {dialog}
      <div className={styles.split}>
        <Tooltip content={t('actions.fromStepHint')}>
          <Button size="sm" icon={StepForward} busy={isLaunching} onClick={rerun.run}>
            {rerun.label}
          </Button>
        </Tooltip>
        <Menu entries={ways}>
          <Button size="sm" icon={ChevronDown} aria-label={t('actions.otherWays')} />
        </Menu>
      </div>
    </Row>
  );
}

function StepPane({ run, step, pass }: { run: Run; step: WrittenStep; pass?: string }): ReactNode {
  const isAdded = executionsIn(run).some(({ added }) => added?.includes(step.number));
  return (
    <PageBody>
      <Stack gap={2}>
        <div className={styles.stepHead}>
          <h2>
            {step.number}. {step.title}
          </h2>
          {!isLive(run.status) && hasChain(run) && !isAdded && <StepActions run={run} step={step.number} />}
        </div>
        <ErrorBoundary>
          <StepPasses run={run} step={step} firstShown={pass} />
        </ErrorBoundary>
      </Stack>
    </PageBody>
  );
}

export function StepsTab({ run, steps, states }: { run: Run } & RunSteps): ReactNode {
  const { t } = useTranslation('runs');
  const { query } = useRoute();
  const [wanted, pass] = [query.get('step'), query.get('pass') ?? undefined];
  const inState = (...some: string[]): WrittenStep | undefined =>
    steps.find(({ number }) => some.includes(states.get(number) ?? ''));
  const step =
    steps.find(({ number }) => String(number) === wanted) ??
    inState('waiting', 'running') ??
    inState('failed') ??
    steps[0];
  if (!step) return <EmptyState icon={ListTree} title={t('step.none')} />;
  return (
    <div className={styles.panes}>
      <div>
        <StepList
          steps={steps}
          states={states}
          selected={step.number}
          onSelect={(number) => setQuery({ step: number, pass: null })}
        />
      </div>
      <StepPane key={`${step.number}#${pass}`} run={run} step={step} pass={pass} />
    </div>
  );
}
