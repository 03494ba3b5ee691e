import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client.ts';
import { Dialog, showDialog } from '../../components/dialog.tsx';
import { Field, TextArea } from '../../components/field.tsx';
import { Card, Muted, Stack } from '../../components/layout.tsx';
import { NamedInputs } from '../../components/named-inputs.tsx';
import { ModelChoice } from '../preflight/model-choice.tsx';
import { ReadingSettings } from '../preflight/reading-settings.tsx';
import type { ReadingForm, RunForm } from '../preflight/run-options.ts';
import type { PreflightReport } from '../preflight/start-run.ts';
import { useSummary } from '../preflight/summary.ts';
import type { Launcher } from './launch.tsx';
import type { Run } from './use-run.ts';

type Changes = ReadingForm & Pick<RunForm, 'input' | 'runtimeInput' | 'endpoint' | 'model'>;

const Figures = ({ report }: { report: PreflightReport }): ReactNode => (
  <Muted>{useSummary(report).figures}</Muted>
);

interface ChangesQuestion extends Pick<Launcher, 'launch'> {
  run: Run;
  fromStep?: number;
}

function ChangesDialog({
  run: { detail },
  fromStep,
  launch,
  onClose,
}: ChangesQuestion & { onClose: () => void }): ReactNode {
  const { t } = useTranslation('runs');
  const [options, setOptions] = useState<Changes>({});
  const { input: _task, runtimeInput: _values, ...checked } = options;
  const change = (changes: RunForm): void => setOptions({ ...options, ...changes });
  const request = { rerun: detail.id, fromStep };
  // Only preflight knows which server and model a choice comes to, and at what cost.
  const { data: report } = useQuery(
    api.preflight.check.queryOptions({
      input: { ...request, ...checked },
      placeholderData: keepPreviousData,
    }),
  );
  const isFromStep = fromStep !== undefined;
  return (
    <Dialog
      wide
      title={isFromStep ? t('changes.fromStep', { step: fromStep }) : t('changes.title')}
      description={isFromStep && t('changes.fromStepHint')}
      onClose={onClose}
      submit={{
        label: t('held.run'),
        run() {
          onClose();
          launch({ ...request, ...options });
        },
      }}
    >
      <Stack gap={4}>
        <Field label={t('inputs.task')}>
          <TextArea
            value={options.input ?? detail.inputs.input}
            onChange={({ target }) => change({ input: target.value })}
          />
        </Field>
        {report && report.named_inputs.length > 0 && (
          <NamedInputs
            inputs={report.named_inputs}
            values={options.runtimeInput ?? detail.inputs.runtimeInput ?? {}}
            onChange={(runtimeInput) => change({ runtimeInput })}
          />
        )}
        {report && report.estimate.calls.most > 0 && (
          <Card>
            <ModelChoice
              report={report}
              options={options}
              onOptions={change}
              usual={t('changes.sameServer')}
            />
          </Card>
        )}
        {report && <ReadingSettings report={report} options={options} onReading={change} />}
        {report && <Figures report={report} />}
      </Stack>
    </Dialog>
  );
}

/** Repeats a run, or its end, with another task, model or way of reading. */
export function askForChanges(question: ChangesQuestion): void {
  showDialog((close) => <ChangesDialog {...question} onClose={close} />);
}
