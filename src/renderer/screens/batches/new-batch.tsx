import { useStore } from '@nanostores/react';
import { keepPreviousData, skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { ChevronDown, Play } from 'lucide-react';
import { atom } from 'nanostores';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useDebounce } from 'use-debounce';
import { readingWays } from '../../../main/log/events.ts';
import { api, client } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { BudgetFields } from '../../components/budget-fields.tsx';
import { Button } from '../../components/button.tsx';
import { Field, Select } from '../../components/field.tsx';
import { Card, Page, PageBody, Row, Section } from '../../components/layout.tsx';
import { Loaded, Skeleton } from '../../components/states.tsx';
import { Callout } from '../../components/status.tsx';
import { toast } from '../../components/toast.tsx';
import { nameOf } from '../../lib/choose-files.ts';
import { askToNotify } from '../../lib/notify.ts';
import { navigate, paths, setQuery } from '../../lib/route.ts';
import { ModelChoice } from '../preflight/model-choice.tsx';
import { NamedValues } from '../preflight/named-values.tsx';
import type { RunForm } from '../preflight/run-options.ts';
import { ChainPicker } from '../runs/chain-picker.tsx';
import styles from './batches.module.css';
import { BriefOutlook, Outlook } from './outlook.tsx';
import { questionIn, Sources, TableFields, type TableChoice } from './source-fields.tsx';
import type { PickedSource } from './source.ts';
import type { Batch } from './use-batch.ts';

interface BatchForm {
  picked?: PickedSource;
  table: TableChoice;
  /** The saved file that each file replaces. Empty for none. */
  replaced?: string;
  version?: { chainId: string; number: number };
  concurrency: number;
  options: RunForm;
}

const concurrencies = [1, 2, 3, 5, 10, 20];
const blank: BatchForm = { table: { header: true }, concurrency: 3, options: {} };

/** By the batch that is run again, or `''`. A form outlasts a visit to Settings. */
const forms = atom<Record<string, BatchForm | undefined>>({});

const formAfter = ({ id, over, source, standsFor = '', concurrency, budget }: Batch): BatchForm => ({
  ...blank,
  picked: {
    key: id,
    kind: over === 'upload' ? 'folder' : over,
    name: nameOf({ path: source }),
    source: { again: id },
  },
  replaced: standsFor,
  concurrency,
  options: { budget },
});

function Form({ chainId, earlier }: { chainId: string; earlier?: Batch }): ReactNode {
  const { t } = useTranslation(['runs', 'reading', 'preflight']);
  const formKey = earlier?.id ?? '';
  const form = useStore(forms)[formKey] ?? (earlier ? formAfter(earlier) : blank);
  const change = (changes: Partial<BatchForm>): void =>
    forms.set({ ...forms.get(), [formKey]: { ...form, ...changes } });
  const onOptions = (changes: RunForm): void => change({ options: { ...form.options, ...changes } });
  const { picked, table, replaced, concurrency, options } = form;
  const ofChain = { input: chainId ? { id: chainId } : skipToken } as const;
  const { data: chain } = useQuery(api.chains.get.queryOptions(ofChain));
  const { data: versions = [] } = useQuery(api.chains.versions.list.queryOptions(ofChain));
  const version = form.version?.chainId === chainId ? form.version.number : undefined;
  const saved = picked?.kind === 'table' ? [] : (chain?.files.map(({ name }) => name) ?? []);
  // A chain that reads one file is nearly always meant to read each file of the batch in its place.
  const standsFor = saved.find((name) => name === (replaced ?? (saved.length === 1 ? name : '')));
  const source = picked && ('table' in picked.source ? { ...picked.source, ...table } : picked.source);
  const request = source && chain && { chain: chainId, version, standsFor, options, source };
  // A browser sends its files with each question.
  const [typed] = useDebounce(JSON.stringify(options), 300);
  const preview = useQuery({
    // Under `preflight`, so that a fix brings a new report and the progress of other batches does not.
    queryKey: [['preflight', 'batch'], chainId, version, picked?.key, table, standsFor, typed],
    queryFn: request ? ({ signal }) => client.batches.preview(request, { signal }) : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const start = useMutation(
    api.batches.start.mutationOptions({
      onSuccess(outcome) {
        if (outcome.started) {
          navigate(paths.batches(outcome.id), { replace: true });
          return forms.set({ ...forms.get(), [formKey]: undefined });
        }
        toast(t('batch.notStarted'), { failed: true });
        void preview.refetch();
      },
    }),
  );
  const found = request && !preview.error ? preview.data : undefined;
  const report = found?.report;
  const question = questionIn(preview.error);
  const way = options.reading ?? report?.reading.way ?? 'whole';
  const newest = Math.max(...versions.map(({ number }) => number));

  return (
    <PageBody>
      <Section title={t('filter.chain')}>
        <Row>
          <ChainPicker chosen={chainId} onPick={(id) => setQuery({ chain: id })}>
            <Button className={styles.chain}>
              <span>{chain?.name ?? t('batch.chooseChain')}</span> <ChevronDown />
            </Button>
          </ChainPicker>
          {versions.length > 1 && (
            <Select
              className={styles.version}
              aria-label={t('batch.versionLabel')}
              value={String(version ?? newest)}
              options={versions.map(({ number }) => ({
                value: String(number),
                label: t(number === newest ? 'batch.newestVersion' : 'batch.version', { version: number }),
              }))}
              onChange={(number) => change({ version: { chainId, number: Number(number) } })}
            />
          )}
        </Row>
      </Section>
      <Section title={t('batch.over')}>
        <Sources picked={picked} onPick={(chosen) => change({ picked: chosen, table: blank.table })} />
        {request && 'table' in request.source && (
          <TableFields
            preview={found}
            error={preview.error}
            choice={table}
            onChange={(choice) => change({ table: choice })}
          />
        )}
        {question && (
          <Callout tone="warning">
            {t(`batch.needs.${question.about === 'column' && !table.header ? 'bareColumn' : question.about}`)}
          </Callout>
        )}
      </Section>
      <form
        className={styles.form}
        onSubmit={(event) => {
          event.preventDefault();
          askToNotify();
          if (request && !start.isPending) start.mutate({ ...request, concurrency });
        }}
      >
        {report && picked?.kind !== 'table' && (
          <NamedValues report={report} options={options} onOptions={onOptions} />
        )}
        <Section title={t('inputs.settings')} description={t('batch.budgetHint')}>
          <Card>
            {report && (
              <ModelChoice
                report={report}
                options={options}
                onOptions={onOptions}
                usual={t(earlier ? 'batch.sameServer' : 'preflight:settings.defaultServer')}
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
                  onChange={(name) => change({ replaced: name })}
                />
              </Field>
            )}
            {report && report.files.length > 0 && (
              <Field inline label={t('batch.longFiles')} hint={way !== 'whole' && t(`reading:hints.${way}`)}>
                <Select
                  value={way}
                  options={readingWays.map((value) => ({ value, label: t(`reading:ways.${value}`) }))}
                  onChange={(reading) => onOptions({ reading, passageTokens: undefined })}
                />
              </Field>
            )}
            <Field inline label={t('batch.concurrency')}>
              <Select
                value={String(concurrency)}
                options={[...new Set([...concurrencies, concurrency])].map((count) => ({
                  value: String(count),
                  label: String(count),
                }))}
                onChange={(count) => change({ concurrency: Number(count) })}
              />
            </Field>
            <BudgetFields budget={options.budget ?? {}} onChange={(budget) => onOptions({ budget })} />
          </Card>
        </Section>
        {request && picked && !question && (
          <Section title={t('batch.outlook')}>
            {preview.error && <Callout tone="danger">{errorText(preview.error)}</Callout>}
            {preview.isPending && <Skeleton rows={2} />}
            {found && <Outlook preview={found} picked={picked} onReading={onOptions} />}
          </Section>
        )}
        <Row className={styles.start}>
          <Button type="submit" variant="primary" icon={Play} busy={start.isPending} disabled={!found?.ok}>
            {t('batch.start')}
          </Button>
          {found && picked && <BriefOutlook preview={found} picked={picked} />}
        </Row>
      </form>
    </PageBody>
  );
}

/** `again` is a batch whose source and settings the new one begins with. */
export function NewBatch({ chainId, again }: { chainId: string | null; again: string | null }): ReactNode {
  const { t } = useTranslation('runs');
  const earlier = useQuery(api.batches.get.queryOptions({ input: again ? { id: again } : skipToken }));
  return (
    <Page title={t('batch.new')} parent={{ label: t('batches'), href: paths.batches() }}>
      {again ? (
        <Loaded query={earlier}>
          {(batch) => <Form chainId={chainId ?? batch.chainId} earlier={batch} />}
        </Loaded>
      ) : (
        <Form chainId={chainId ?? ''} />
      )}
    </Page>
  );
}
