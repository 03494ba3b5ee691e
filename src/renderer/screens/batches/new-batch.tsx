import { skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { ChevronDown, Files, FolderOpen, Play, Table } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { describe } from '../../../main/messages/index.ts';
import { api, client, perform, type Outputs } from '../../api/client.ts';
import { errorData, errorText } from '../../api/errors.ts';
import { BudgetFields, type BudgetTexts } from '../../components/budget-fields.tsx';
import { Button } from '../../components/button.tsx';
import { Field, Select, Switch } from '../../components/field.tsx';
import { Card, Item, Page, PageBody, Row, Section } from '../../components/layout.tsx';
import { Skeleton } from '../../components/states.tsx';
import { Callout } from '../../components/status.tsx';
import { useFormat } from '../../lib/format.ts';
import { askToNotify } from '../../lib/notify.ts';
import { navigate, paths, setQuery } from '../../lib/route.ts';
import { Findings } from '../preflight/findings.tsx';
import type { ReadingForm } from '../preflight/run-options.ts';
import { rangeText, useReadingSummary } from '../preflight/summary.ts';
import { ChainPicker } from '../runs/chain-picker.tsx';
import styles from './batches.module.css';
import { pickSource, sourceKinds, type PickedSource } from './source.ts';

type Preview = Outputs['batches']['preview'];

interface TableChoice {
  column?: string;
  header: boolean;
}

const sourceIcons = { folder: FolderOpen, files: Files, table: Table };
const concurrencies = ['1', '2', '3', '5', '10', '20'];
const labelsShown = 5;

function Sources({
  picked,
  onPick,
}: {
  picked: PickedSource | undefined;
  onPick: (picked: PickedSource) => void;
}): ReactNode {
  const { t } = useTranslation('runs');
  async function pick(kind: PickedSource['kind']): Promise<void> {
    const source = await pickSource(kind);
    if (source) onPick(source);
  }
  return (
    <div className={styles.sources}>
      {sourceKinds.map((kind) => {
        const Icon = sourceIcons[kind];
        const isPicked = picked?.kind === kind;
        return (
          <button key={kind} type="button" aria-pressed={isPicked} onClick={() => perform(() => pick(kind))}>
            <Icon />
            <strong>{t(`batch.source.${kind}`)}</strong>
            <small>{(isPicked && picked.name) || t(`batch.sourceHint.${kind}`)}</small>
          </button>
        );
      })}
    </div>
  );
}

function TableFields({
  columns,
  choice,
  onChange,
}: {
  columns: string[];
  choice: TableChoice;
  onChange: (choice: TableChoice) => void;
}): ReactNode {
  const { t } = useTranslation('runs');
  return (
    <>
      <Field inline label={t('batch.header')}>
        <Switch checked={choice.header} onChange={(header) => onChange({ header })} />
      </Field>
      {columns.length > 1 && (
        <Field inline label={t('batch.column')}>
          <Select
            value={choice.column ?? ''}
            options={[
              ...(choice.column ? [] : [{ value: '', label: t('batch.chooseColumn') }]),
              ...columns.map((name, index) => ({
                value: String(index + 1),
                label: name || String(index + 1),
              })),
            ]}
            onChange={(column) => onChange({ ...choice, column })}
          />
        </Field>
      )}
    </>
  );
}

function Outlook({
  preview: { count, labels, warnings, report },
  onReading,
}: {
  preview: Preview;
  onReading: (changes: ReadingForm) => void;
}): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const format = useFormat();
  const { tokens, cost, calls } = report.estimate;
  const range = ({ least, most }: typeof tokens, show: (amount: number) => string): string =>
    rangeText({ least: least * count, most: most * count }, show);
  // Each file of a batch has pages of its own.
  const reading = { ...report.reading, offers: report.reading.offers.filter(({ pages }) => !pages) };
  const way = useReadingSummary(report);
  const estimate = t('batch.estimate', {
    tokens: range(tokens, format.rough),
    cost: cost ? range(cost, format.dollars) : t('spend.costUnknown').toLowerCase(),
  });
  return (
    <>
      <Card>
        <Item
          title={t('common:count.runs', { count })}
          detail={[...labels.slice(0, labelsShown), ...(count > labelsShown ? ['…'] : [])].join(' · ')}
        />
        {calls.most > 0 && (
          <Item title={[estimate, way].filter(Boolean).join(' · ')} detail={t('batch.estimateHint')} />
        )}
      </Card>
      {warnings.map((warning, index) => (
        <Callout key={index} tone="warning">
          {format.note(warning)}
        </Callout>
      ))}
      <Findings
        report={{
          ...report,
          reading,
          findings: report.findings.filter(({ severity }) => severity !== 'note'),
        }}
        onReading={onReading}
      />
    </>
  );
}

/** The columns of a table whose task column could not be told. */
function columnsOffered(error: unknown): string[] | undefined {
  const refusal = errorData(error);
  const headings = refusal?.code === 'table-column-unknown' && refusal.params.headings;
  return Array.isArray(headings) ? headings.map((heading) => describe(heading, 'en')) : undefined;
}

export function NewBatch({ chainId }: { chainId: string }): ReactNode {
  const { t } = useTranslation('runs');
  const [picked, setPicked] = useState<PickedSource>();
  const [table, setTable] = useState<TableChoice>({ header: true });
  const [replaced, setReplaced] = useState<string>();
  const [reading, setReading] = useState<ReadingForm>({});
  const [concurrency, setConcurrency] = useState('3');
  const [budget, setBudget] = useState<BudgetTexts>({});
  const { data: chain } = useQuery(
    api.chains.get.queryOptions({ input: { id: chainId }, enabled: chainId !== '' }),
  );
  const saved = picked?.kind === 'table' ? [] : (chain?.files.map(({ name }) => name) ?? []);
  // A chain that reads one file is nearly always meant to read each file of the batch in its place.
  const standsFor = saved.find((name) => name === (replaced ?? (saved.length === 1 ? name : '')));
  const request = picked &&
    chain && {
      chain: chainId,
      standsFor,
      options: reading,
      source: 'table' in picked.source ? { ...picked.source, ...table } : picked.source,
    };
  const preview = useQuery({
    // Under `preflight`, so that a fix brings a new report and the progress of other batches does not.
    queryKey: [['preflight', 'batch'], chainId, picked?.key, table, standsFor, reading],
    queryFn: request ? ({ signal }) => client.batches.preview(request, { signal }) : skipToken,
    gcTime: 0,
  });
  const start = useMutation(
    api.batches.start.mutationOptions({
      onSuccess: (outcome) => outcome.started && navigate(paths.batches(outcome.id), { replace: true }),
    }),
  );
  const offered = columnsOffered(preview.error);
  const found = preview.data?.table;

  return (
    <Page title={t('batch.new')} parent={{ label: t('batches'), href: paths.batches() }}>
      <PageBody>
        <Section title={t('filter.chain')}>
          <Row>
            <ChainPicker chosen={chainId} onPick={(id) => setQuery({ chain: id })}>
              <Button className={styles.chain}>
                <span>{chain?.name ?? t('batch.chooseChain')}</span> <ChevronDown />
              </Button>
            </ChainPicker>
          </Row>
        </Section>
        <Section title={t('batch.over')}>
          <Sources
            picked={picked}
            onPick={(source) => {
              setPicked(source);
              setTable({ header: true });
            }}
          />
        </Section>
        <form
          className={styles.form}
          onSubmit={(event) => {
            event.preventDefault();
            askToNotify();
            if (request && !start.isPending)
              start.mutate({ ...request, concurrency: Number(concurrency), options: { ...reading, budget } });
          }}
        >
          <Section title={t('inputs.settings')} description={t('batch.budgetHint')}>
            <Card>
              {picked?.kind === 'table' && (
                <TableFields
                  columns={offered ?? found?.header ?? []}
                  choice={{ ...table, column: found ? String(found.column + 1) : table.column }}
                  onChange={setTable}
                />
              )}
              {saved.length > 0 && (
                <Field inline label={t('batch.standsFor')}>
                  <Select
                    value={standsFor ?? ''}
                    options={[
                      ...saved.map((name) => ({ value: name, label: t('batch.replaces', { name }) })),
                      { value: '', label: t('batch.joins') },
                    ]}
                    onChange={setReplaced}
                  />
                </Field>
              )}
              <Field inline label={t('batch.concurrency')}>
                <Select
                  value={concurrency}
                  options={concurrencies.map((value) => ({ value, label: value }))}
                  onChange={setConcurrency}
                />
              </Field>
              <BudgetFields budget={budget} onChange={setBudget} />
            </Card>
          </Section>
          {request && (
            <Section title={t('batch.outlook')}>
              {preview.error && (
                <Callout tone={offered ? 'warning' : 'danger'}>
                  {offered ? t('batch.columnNeeded') : errorText(preview.error)}
                </Callout>
              )}
              {preview.isPending && <Skeleton rows={2} />}
              {preview.isSuccess && <Outlook preview={preview.data} onReading={setReading} />}
            </Section>
          )}
          <Row>
            <Button
              type="submit"
              variant="primary"
              icon={Play}
              busy={start.isPending}
              disabled={!preview.isSuccess || !preview.data.ok}
            >
              {t('batch.start')}
            </Button>
          </Row>
        </form>
      </PageBody>
    </Page>
  );
}
