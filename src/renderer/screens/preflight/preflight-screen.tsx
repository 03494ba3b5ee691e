import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { Eraser, Play, RotateCw } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useDebounce } from 'use-debounce';
import { api, client, perform } from '../../api/client.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { confirm } from '../../components/dialog.tsx';
import { TextArea } from '../../components/field.tsx';
import { Page, PageBody, Section } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { Callout, StatusIcon, toneOf } from '../../components/status.tsx';
import { toast, withdrawToast } from '../../components/toast.tsx';
import { useCommands } from '../../lib/commands.ts';
import { askToNotify } from '../../lib/notify.ts';
import { navigate, paths } from '../../lib/route.ts';
import { Estimate } from './estimate.tsx';
import { Findings } from './findings.tsx';
import { NamedValues } from './named-values.tsx';
import styles from './preflight.module.css';
import { ReadingSettings } from './reading-settings.tsx';
import { RunFiles } from './run-files.tsx';
import { useRunOptions, type RunForm } from './run-options.ts';
import { RunSettings } from './run-settings.tsx';
import type { PreflightReport } from './start-run.ts';
import { useSummary } from './summary.ts';
import { Touches } from './touches.tsx';

interface VerdictProps {
  report: PreflightReport;
  isOutdated: boolean;
  children: ReactNode;
}

function Verdict({ report, isOutdated, children }: VerdictProps): ReactNode {
  const { t } = useTranslation('preflight');
  const summary = useSummary(report);
  const { status, verdict, figures } = isOutdated
    ? { status: 'running' as const, verdict: t('checking.title'), figures: t('checking.hint') }
    : summary;
  return (
    <div className={styles.verdict} data-tone={toneOf(status)}>
      <span aria-hidden>
        <StatusIcon status={status} />
      </span>
      <output>
        <strong>{verdict}</strong> <span>{figures}</span>
      </output>
      {children}
    </div>
  );
}

/** An upload has no JSON form, so its name, size and date stand for it in the query's key. */
function keyOf(options: RunForm): unknown {
  const files = options.files?.map((one) =>
    'file' in one ? [one.standsFor, one.file.name, one.file.size, one.file.lastModified] : one,
  );
  return { ...options, files };
}

/** What can multiply the cost, so that a verdict from before its change must not be acted on. */
const stakesOf = ({ files, savedFiles, reading, pages, endpoint, model }: RunForm): string =>
  JSON.stringify(keyOf({ files, savedFiles, reading, pages, endpoint, model }));

export function PreflightScreen({ chainId }: { chainId: string }): ReactNode {
  const { t } = useTranslation(['preflight', 'common']);
  const { options, lostFiles, change: onOptions, reset } = useRunOptions(chainId);
  const settings = useRef<HTMLFormElement>(null);
  const [settled] = useDebounce(options, 300);
  const request = { chain: chainId, ...options };
  const chain = useQuery(api.chains.get.queryOptions({ input: { id: chainId } })).data;
  const check = useQuery({
    queryKey: [['preflight', 'page'], chainId, keyOf(settled)],
    queryFn: async ({ signal }) => ({
      ...(await client.preflight.check({ chain: chainId, ...settled }, { signal })),
      stakes: stakesOf(settled),
    }),
    placeholderData: keepPreviousData,
    // A verdict from an earlier visit must never show, even for a moment.
    gcTime: 0,
  });
  const report = check.data;
  const isOutdated = report?.stakes !== stakesOf(options);
  const start = useMutation({
    mutationFn: (force: boolean) =>
      client.runs.start({ request: { ...request, force }, seen: report?.findings.map(({ key }) => key) }),
    onMutate: askToNotify,
    onSuccess(outcome) {
      if (!outcome.started) return toast(t('somethingNew'), { failed: true });
      withdrawToast(t('somethingNew'));
      navigate(paths.run(outcome.id), { replace: true });
      reset();
    },
  });

  // A mistyped limit must not pass for no limit.
  const startIfValid = (force: boolean): void => {
    if (settings.current?.reportValidity()) start.mutate(force);
  };

  const run = {
    label: t('common:run'),
    icon: Play,
    shortcut: 'mod+enter',
    disabled: !report?.ok || isOutdated || start.isPending,
    run: () => startIfValid(false),
  };
  const recheck = { label: t('checkAgain'), icon: RotateCw, run: () => void check.refetch() };
  useCommands(t('title'), [run, recheck]);
  const force = (): void =>
    confirm({
      title: t('force.title'),
      description: t('force.question'),
      action: t('force.action'),
      danger: true,
      run: () => startIfValid(true),
    });

  const isTaskChanged = chain && options.input !== undefined && options.input !== chain.task;
  const taskActions = isTaskChanged && (
    <>
      <Button variant="ghost" size="sm" onClick={() => onOptions({ input: undefined })}>
        {t('task.reset')}
      </Button>
      <Button
        size="sm"
        onClick={() => perform(() => client.chains.edit({ id: chainId, task: options.input }))}
      >
        {t('task.keep')}
      </Button>
    </>
  );

  return (
    <Page
      data-chain-id={chain?.id}
      data-chain-name={chain?.name}
      title={t('title')}
      parent={{
        label: chain?.name ?? t('common:nav.library'),
        href: chain ? paths.chain(chainId) : paths.library(),
      }}
      actions={
        <>
          {Object.values(options).some((value) => value !== undefined) && (
            <IconButton
              icon={Eraser}
              label={t('resetOptions')}
              onClick={() => toast(t('optionsReset'), { undo: reset() })}
            />
          )}
          <IconButton icon={RotateCw} label={recheck.label} busy={check.isFetching} onClick={recheck.run} />
          <Button
            variant="primary"
            icon={Play}
            busy={start.isPending}
            disabled={!report?.ok || isOutdated}
            onClick={run.run}
          >
            {run.label}
          </Button>
        </>
      }
    >
      <Loaded query={check} rows={6}>
        {(loaded) => (
          <PageBody>
            <Verdict report={loaded} isOutdated={isOutdated}>
              {!loaded.ok && !isOutdated && (
                <Button variant="ghost" size="sm" onClick={force}>
                  {t('force.open')}
                </Button>
              )}
            </Verdict>
            {lostFiles.length > 0 && (
              <Callout tone="warning">{t('files.lost', { names: lostFiles.join(', ') })}</Callout>
            )}
            <Findings
              report={{ ...loaded, findings: loaded.findings.filter(({ input }) => input === undefined) }}
              options={options}
              onOptions={onOptions}
              onReading={onOptions}
            />
            <NamedValues report={loaded} options={options} onOptions={onOptions} />
            <Section title={t('task.title')} description={t('task.hint')} actions={taskActions}>
              <TextArea
                aria-label={t('task.title')}
                value={options.input ?? chain?.task ?? loaded.task}
                onChange={({ target }) => onOptions({ input: target.value })}
              />
            </Section>
            <RunFiles request={request} report={loaded} onOptions={onOptions} />
            <ReadingSettings report={loaded} options={options} onReading={onOptions} />
            <Estimate report={loaded} />
            <Touches chainId={chainId} report={loaded} />
            <form ref={settings} onSubmit={(event) => event.preventDefault()}>
              <RunSettings report={loaded} options={options} onOptions={onOptions} />
            </form>
          </PageBody>
        )}
      </Loaded>
    </Page>
  );
}
