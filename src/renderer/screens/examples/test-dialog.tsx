import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Outputs } from '../../api/client.ts';
import { BudgetFields, type BudgetTexts } from '../../components/budget-fields.tsx';
import { Dialog, showDialog } from '../../components/dialog.tsx';
import { Field, Select } from '../../components/field.tsx';
import { Card, Muted, Stack } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { useFormat } from '../../lib/format.ts';
import { Findings } from '../preflight/findings.tsx';
import { ModelChoice } from '../preflight/model-choice.tsx';
import type { RunForm } from '../preflight/run-options.ts';
import { rangeText } from '../preflight/summary.ts';
import { Scoreboard } from './scoreboard.tsx';

interface TestDialogProps {
  chainId: string;
  /** The text of unsaved work, to test in place of a saved version. */
  draft?: string;
  /** For a screen that has no scores of its own. The dialog then stays, and shows them. */
  showsScores?: boolean;
}

const versionsOffered = 30;

function VersionChoice({
  chainId,
  value,
  onChange,
}: {
  chainId: string;
  value?: number;
  onChange: (version: number) => void;
}): ReactNode {
  const { t } = useTranslation('examples');
  const newest = useQuery(api.chains.get.queryOptions({ input: { id: chainId } })).data?.versionNumber ?? 1;
  if (newest === 1) return null;
  const numbers = Array.from({ length: Math.min(newest, versionsOffered) }, (_, index) => newest - index);
  return (
    <Field inline label={t('test.versionToTest')}>
      <Select
        value={String(value ?? newest)}
        options={numbers.map((number) => ({
          value: String(number),
          label: t(number === newest ? 'test.newest' : 'test.version', { number }),
        }))}
        onChange={(chosen) => onChange(Number(chosen))}
      />
    </Field>
  );
}

function Size({ count, report: { estimate } }: Outputs['preflight']['test']): ReactNode {
  const { t } = useTranslation('examples');
  const format = useFormat();
  const cost =
    estimate.cost &&
    rangeText({ least: estimate.cost.least * count, most: estimate.cost.most * count }, format.dollars);
  return (
    <Muted>
      {t('test.runs', { count })} {cost && estimate.calls.most > 0 && t('test.mayCost', { cost })}
    </Muted>
  );
}

function TestDialog({
  chainId,
  draft,
  showsScores,
  onClose,
}: TestDialogProps & { onClose: () => void }): ReactNode {
  const { t } = useTranslation(['examples', 'preflight']);
  const [version, setVersion] = useState<number>();
  const [options, setOptions] = useState<Omit<RunForm, 'files'>>({});
  const [budget, setBudget] = useState<BudgetTexts>({});
  const change = (changes: RunForm): void => setOptions({ ...options, ...changes });
  const request = { chain: chainId, version, draft, options };
  const start = useMutation(api.examples.test.mutationOptions());
  const isStarted = typeof start.data === 'string';
  const preview = useQuery(
    api.preflight.test.queryOptions({
      input: request,
      placeholderData: keepPreviousData,
      gcTime: 0,
      enabled: !isStarted,
    }),
  );
  const run = (): void =>
    start.mutate(
      { ...request, options: { ...options, budget } },
      {
        onSuccess(id) {
          if (id === null) void preview.refetch();
          else if (!showsScores) onClose();
        },
      },
    );

  const title = t(draft === undefined ? 'test.title' : 'test.titleUnsaved');
  if (isStarted)
    return (
      <Dialog wide title={title} onClose={onClose}>
        <Scoreboard chainId={chainId} isBrief />
      </Dialog>
    );
  return (
    <Dialog
      wide
      title={title}
      onClose={onClose}
      submit={{ label: t('test.start'), busy: start.isPending, disabled: !preview.data?.ok, run }}
    >
      <Loaded query={preview} rows={3}>
        {(loaded) => (
          <Stack gap={4}>
            <Findings
              report={{
                ...loaded.report,
                findings: loaded.report.findings.filter(({ severity }) => severity === 'blocker'),
              }}
              onReading={change}
            />
            <Card>
              {draft === undefined && (
                <VersionChoice chainId={chainId} value={version} onChange={setVersion} />
              )}
              <ModelChoice
                report={loaded.report}
                options={options}
                onOptions={change}
                usual={t('test.usualServer')}
              />
              <BudgetFields budget={budget} onChange={setBudget} />
            </Card>
            <Size {...loaded} />
          </Stack>
        )}
      </Loaded>
    </Dialog>
  );
}

export function showTestDialog(props: TestDialogProps): void {
  showDialog((close) => <TestDialog {...props} onClose={close} />);
}
