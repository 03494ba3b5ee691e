import { ChartGantt } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { topScope, type Scope } from '../../../main/log/events.ts';
import { isLive } from '../../../main/log/run-status.ts';
import type { Execution } from '../../../main/log/run-view.ts';
import { Muted } from '../../components/layout.tsx';
import { EmptyState } from '../../components/states.tsx';
import { StatusIcon, toneOf } from '../../components/status.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';
import { useFormat } from '../../lib/format.ts';
import { navigate, withQuery } from '../../lib/route.ts';
import { executionsIn, executionState } from './progress.ts';
import { timeAxis } from './time-axis.ts';
import styles from './timeline.module.css';
import { useNow } from './use-now.ts';
import type { Run } from './use-run.ts';

interface Lane {
  execution: Execution;
  depth: number;
}

/** Each pass that ran, followed by the steps nested in it. */
function lanesOf(run: Run, scope: Scope = topScope, depth = 0): Lane[] {
  return executionsIn(run, scope)
    .filter(({ skip, effects }) => !skip || effects.length > 0)
    .flatMap((execution) => [
      { execution, depth },
      ...(execution.id === scope ? [] : lanesOf(run, execution.id, depth + 1)),
    ]);
}

function openStep({ execution }: Lane): void {
  const [step, pass] = execution.id.split(/[#/]/);
  navigate(withQuery({ tab: 'steps', step, pass }));
}

export function Timeline({ run }: { run: Run }): ReactNode {
  const { t } = useTranslation('runs');
  const format = useFormat();
  const [active, setActive] = useState<string>();
  const now = Math.max(useNow(isLive(run.status)), run.view.lastEventAt);
  const openUntil = isLive(run.status) ? now : run.view.lastEventAt;
  const lanes = useMemo(() => lanesOf(run), [run]);
  const axis = useMemo(
    () => timeAxis(lanes.map(({ execution: { startedAt, endedAt = openUntil } }) => [startedAt, endedAt])),
    [lanes, openUntil],
  );
  if (lanes.length === 0) return <EmptyState icon={ChartGantt} title={t('step.none')} />;
  const percent = (moment: number): number => (100 * axis.offsetOf(moment)) / (axis.length || 1);

  return (
    <>
      <div className={styles.axis} aria-hidden>
        <span>{t('timeline.step')}</span>
        <div>
          {[0, 0.5, 1].map((share) => (
            <span key={share}>{share === 0 ? 0 : format.duration(axis.length * share)}</span>
          ))}
        </div>
      </div>
      <VirtualList
        label={t('tabs.timeline')}
        items={lanes}
        keyOf={({ execution }) => execution.id}
        rowHeight={33}
        activeKey={active}
        onActivate={(lane, by) => (by === 'pointer' ? openStep(lane) : setActive(lane.execution.id))}
        onOpen={openStep}
      >
        {({ execution, depth }) => {
          const { step, title, pass, source, startedAt, endedAt = openUntil } = execution;
          const state = executionState(run, execution);
          return (
            <div className={styles.lane}>
              <div style={{ paddingLeft: `${depth}rem` }}>
                <StatusIcon status={state} />
                <span>
                  {step}. {title} {pass > 1 && <Muted>{t('step.pass', { pass })}</Muted>}
                </span>
              </div>
              <div className={styles.track} data-tone={source ? 'neutral' : toneOf(state)}>
                <i
                  style={{
                    left: `${percent(startedAt)}%`,
                    width: `${percent(endedAt) - percent(startedAt)}%`,
                  }}
                />
              </div>
              <Muted>{source ? t(`step.source.${source}`) : format.duration(endedAt - startedAt)}</Muted>
            </div>
          );
        }}
      </VirtualList>
    </>
  );
}
