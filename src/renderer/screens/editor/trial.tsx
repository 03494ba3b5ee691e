import { useMutation, useQuery } from '@tanstack/react-query';
import { FlaskConical, X } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { textOf } from '../../../main/chain/editing/content.ts';
import type { WrittenStep } from '../../../main/chain/editing/steps.ts';
import { topScope } from '../../../main/log/events.ts';
import { api, client, type Outputs } from '../../api/client.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { Select } from '../../components/field.tsx';
import { Callout } from '../../components/status.tsx';
import { Tooltip } from '../../components/tooltip.tsx';
import { useCommands } from '../../lib/commands.ts';
import { useFormat } from '../../lib/format.ts';
import { Findings } from '../preflight/findings.tsx';
import { StepOfRun } from '../run/step-of-run.tsx';
import { useRun } from '../run/use-run.ts';
import { useEditor } from './context.ts';
import styles from './editor.module.css';

const runsOffered = 20;
const shortcut = 'mod+shift+enter';

/** An earlier step that has changed since the past run cannot be reused, and its calls are paid for again. */
function Repeats({ runId, step }: { runId: string; step: number }): ReactNode {
  const { t } = useTranslation('editor');
  const executions = useRun(runId).data?.view.chains.get(topScope)?.executions ?? [];
  const repeated = executions.filter(
    (one) => one.step !== step && (one.spend.requests > 0 || one.effects.some(({ reused }) => !reused)),
  );
  const steps = [...new Set(repeated.map((one) => one.step))].join(', ');
  return steps && <Callout>{t('trial.repeated', { steps })}</Callout>;
}

/** Why the trial ended before it came to its step. The step's own failure is shown with the step. */
function EarlierFailure({ runId, step }: { runId: string; step: number }): ReactNode {
  const { t } = useTranslation('editor');
  const format = useFormat();
  const run = useRun(runId).data;
  const executions = run?.view.chains.get(topScope)?.executions ?? [];
  const isHidden = run?.status === 'failed' && !executions.some((one) => one.step === step && one.failure);
  const { data } = useQuery(api.runs.failure.queryOptions({ input: { id: runId }, enabled: isHidden }));
  return (
    isHidden &&
    data && (
      <Callout tone="danger" title={t('trial.failed')}>
        {format.message(data)}
      </Callout>
    )
  );
}

type Started = Outputs['runs']['start'] | undefined;

/** No list shows a trial, so one that leaves the screen could never be cancelled. It is stopped, even if it is still starting. */
function useStopOnLeaving(starting: Promise<Started> | undefined): void {
  useEffect(() => {
    if (!starting) return undefined;
    const stop = (): void =>
      void starting
        .then((one) => (one?.started ? client.runs.cancel({ id: one.id }) : undefined))
        .catch(() => undefined);
    addEventListener('beforeunload', stop);
    return () => {
      removeEventListener('beforeunload', stop);
      stop();
    };
  }, [starting]);
}

/** Runs the step as it is now, unsaved, with what a past run had done before it. */
export function Trial({ chainId, step }: { chainId: string; step: WrittenStep }): ReactNode {
  const { t } = useTranslation(['editor', 'common']);
  const format = useFormat();
  const { session, problems } = useEditor();
  const runs = useQuery(
    api.runs.list.queryOptions({ input: { chainId, limit: runsOffered, statuses: ['succeeded', 'failed'] } }),
  ).data?.runs;
  const [chosen, setChosen] = useState<string>();
  const trial = useMutation(api.runs.start.mutationOptions());
  const [starting, setStarting] = useState<Promise<Started>>();
  useStopOnLeaving(starting);
  const rerun = chosen ?? runs?.[0]?.id;
  const disabled = rerun === undefined || problems.some(({ isFault }) => isFault);

  function start(): void {
    if (rerun === undefined || trial.isPending) return;
    const request = { rerun, fromStep: step.number, only: true, draft: textOf(session.work.content) };
    // The mutation shows its own failure.
    setStarting(trial.mutateAsync({ request }).catch(() => undefined));
  }

  function close(): void {
    setStarting(undefined);
    trial.reset();
  }

  useCommands(t('trial.heading'), [
    { label: t('trial.try'), icon: FlaskConical, shortcut, disabled, run: start },
  ]);
  if (!runs) return null;
  if (rerun === undefined) return <p className={styles.trialBar}>{t('trial.noRuns')}</p>;
  const outcome = trial.data;
  const tasksDiffer = new Set(runs.map(({ taskPreview }) => taskPreview)).size > 1;
  return (
    <>
      <div className={styles.trialBar}>
        <Tooltip content={t('trial.hint')} shortcut={shortcut}>
          <Button icon={FlaskConical} busy={trial.isPending} disabled={disabled} onClick={start}>
            {t('trial.try')}
          </Button>
        </Tooltip>
        <Select
          aria-label={t('trial.on')}
          value={rerun}
          options={runs.map(({ id, startedAt, taskPreview }) => ({
            value: id,
            label: format.dateTime(startedAt) + (tasksDiffer ? ` · ${taskPreview.slice(0, 40)}` : ''),
          }))}
          onChange={setChosen}
        />
        {(outcome ?? trial.isPending) && <IconButton icon={X} label={t('common:close')} onClick={close} />}
      </div>
      {outcome && (
        <section
          key={trial.submittedAt}
          className={styles.trial}
          aria-label={t('trial.heading')}
          tabIndex={0}
        >
          {outcome.started ? (
            <>
              <EarlierFailure runId={outcome.id} step={step.number} />
              <Repeats runId={outcome.id} step={step.number} />
              <StepOfRun runId={outcome.id} step={step.number} />
            </>
          ) : (
            <>
              <Callout tone="warning" title={t('trial.stopped')} />
              <Findings report={outcome.report} />
            </>
          )}
        </section>
      )}
    </>
  );
}
