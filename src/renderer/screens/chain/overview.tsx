import { useQuery } from '@tanstack/react-query';
import { ArrowUpRight, Paperclip } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { WrittenStep } from '../../../main/chain/editing/steps.ts';
import { api, perform } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { Button, LinkButton } from '../../components/button.tsx';
import { CopyButton } from '../../components/copy-save.tsx';
import { StepGraph } from '../../components/graph/step-graph.tsx';
import { InlineEdit } from '../../components/inline-edit.tsx';
import { Card, Item, Muted, PageBody, Properties, Property, Section } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { StatusBadge, StatusIcon, type Status } from '../../components/status.tsx';
import { TimeAgo } from '../../components/time.tsx';
import { useFormat } from '../../lib/format.ts';
import { navigate, paths, setQuery } from '../../lib/route.ts';
import { useDelay } from '../../lib/use-delay.ts';
import { chooseAndAttach } from '../files/actions.ts';
import { FileRow } from '../files/file-row.tsx';
import { swapFile } from '../preflight/run-options.ts';
import type { PreflightReport } from '../preflight/start-run.ts';
import { useSummary } from '../preflight/summary.ts';
import { Readable, structureIn } from '../run/step/readable.tsx';
import styles from './chain.module.css';
import { saveDetails, type ShownChain } from './details.ts';

const previewLength = 2500;
const failureLength = 400;

function Readiness({ chainId, report }: { chainId: string; report: PreflightReport }): ReactNode {
  const { status, verdict, figures } = useSummary(report);
  return (
    <a className={styles.verdict} href={paths.preflight(chainId)}>
      <StatusIcon status={status} />
      <span>
        <strong>{verdict}</strong> <Muted>{figures}</Muted>
      </span>
    </a>
  );
}

function Files({
  chain,
  report,
  enabled,
}: {
  chain: ShownChain;
  report: PreflightReport | undefined;
  enabled: boolean;
}): ReactNode {
  const { t } = useTranslation('library');
  const { data } = useQuery(api.files.list.queryOptions({ input: { chainId: chain.id }, enabled }));
  // The names are known at once. Their states follow when the files have been read.
  const files =
    data?.files ??
    chain.files.map((file) => ({ ...file, state: 'same' as const, sizeBytes: null, hasStoredCopy: true }));
  const swap = (name: string): void =>
    perform(async () => (await swapFile(chain.id, name)) && navigate(paths.preflight(chain.id)));
  return (
    <Section
      title={t('files.title')}
      description={files.length === 0 && t('files.none')}
      actions={
        <Button variant="ghost" size="sm" icon={Paperclip} onClick={() => chooseAndAttach(chain.id)}>
          {t('files.attach')}
        </Button>
      }
    >
      {files.length > 0 && (
        <Card>
          {files.map((file) => (
            <FileRow
              key={file.name}
              chainId={chain.id}
              file={file}
              tokens={report?.files.find(({ name }) => name === file.name)?.tokens}
              onSwap={chain.deletedAt === null ? () => swap(file.name) : undefined}
            />
          ))}
        </Card>
      )}
    </Section>
  );
}

function LastRun({ run: { id, status, startedAt } }: { run: NonNullable<ShownChain['lastRun']> }): ReactNode {
  const { t } = useTranslation('library');
  const format = useFormat();
  const hasAnswer = status === 'succeeded';
  const answer = useQuery(
    api.runs.answer.queryOptions({ input: { id }, enabled: hasAnswer, staleTime: 'static' }),
  );
  const failure = useQuery(api.runs.failure.queryOptions({ input: { id }, enabled: status === 'failed' }));
  return (
    <Section
      title={t(hasAnswer ? 'overview.lastAnswer' : 'overview.lastRun')}
      actions={
        <>
          {answer.data && <CopyButton text={answer.data} />}
          <LinkButton variant="ghost" size="sm" icon={ArrowUpRight} href={paths.run(id)}>
            {t('overview.openRun')}
          </LinkButton>
        </>
      }
    >
      <Card>
        {hasAnswer ? (
          <div>
            <Loaded query={answer} rows={2}>
              {(text) => (
                <div className={styles.answer}>
                  <Readable
                    compact
                    text={structureIn(text) === undefined ? text.slice(0, previewLength) : text}
                  />
                </div>
              )}
            </Loaded>
          </div>
        ) : (
          <Item
            title={<StatusBadge status={status} />}
            detail={
              status === 'failed' && failure.data && format.message(failure.data).slice(0, failureLength)
            }
            actions={
              <Muted>
                <TimeAgo at={startedAt} />
              </Muted>
            }
          />
        )}
      </Card>
    </Section>
  );
}

/** The worst finding at each step. Findings come worst first, so the later ones must not overwrite. */
function troubledSteps(report: PreflightReport | undefined): Map<number, Status> {
  const findings = report?.findings.filter(({ severity }) => severity !== 'note').reverse() ?? [];
  return new Map(findings.flatMap(({ step, severity }) => (step === undefined ? [] : [[step, severity]])));
}

export function Overview({ chain, steps }: { chain: ShownChain; steps: WrittenStep[] }): ReactNode {
  const { t } = useTranslation('library');
  const { id, task, description, lastRun } = chain;
  const hasStayed = useDelay(150);
  const check = useQuery(
    api.preflight.check.queryOptions({
      input: { chain: id },
      enabled: hasStayed && chain.deletedAt === null,
    }),
  );
  const states = useMemo(() => troubledSteps(check.data), [check.data]);
  const waiting = (
    <Muted data-loading={check.error ? undefined : ''}>
      {check.error ? errorText(check.error) : t('overview.checking')}
    </Muted>
  );
  return (
    <PageBody wide>
      <Properties>
        <Property name={t('overview.description')}>
          <InlineEdit
            multiline
            label={t('overview.description')}
            placeholder={t('overview.addDescription')}
            value={description}
            onSave={(text) => saveDetails({ id, description: text })}
          />
        </Property>
        <Property name={t('overview.task')}>
          <InlineEdit
            multiline
            label={t('overview.task')}
            placeholder={t('overview.addTask')}
            value={task}
            onSave={(text) => saveDetails({ id, task: text })}
          />
        </Property>
        {chain.deletedAt === null && (
          <Property name={t('overview.readiness')}>
            {check.data ? <Readiness chainId={id} report={check.data} /> : waiting}
          </Property>
        )}
      </Properties>
      <Files chain={chain} report={check.data} enabled={hasStayed} />
      {lastRun && <LastRun run={lastRun} />}
      <Section title={t('tabs.steps')}>
        <StepGraph
          steps={steps}
          states={states}
          onSelect={(step) => setQuery({ chain: id, tab: 'steps', step })}
        />
      </Section>
    </PageBody>
  );
}
