import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { client } from '../../api/client.ts';
import { Dialog } from '../../components/dialog.tsx';
import { Card } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { ModelChoice } from '../preflight/model-choice.tsx';
import type { RunForm } from '../preflight/run-options.ts';
import { resumeBatch } from './going-on.tsx';
import type { Batch } from './use-batch.ts';

/** Resumes a batch on another server or model. The rows that are done stay. */
export function ModelDialog({ batch: { id }, onClose }: { batch: Batch; onClose: () => void }): ReactNode {
  const { t } = useTranslation('runs');
  const [choice, setChoice] = useState<Pick<RunForm, 'endpoint' | 'model'>>({});
  const check = useQuery({
    queryKey: [['preflight', 'batch-model'], id, choice],
    queryFn: ({ signal }) => client.batches.checkItem({ id, ...choice }, { signal }),
    placeholderData: (before) => before,
    gcTime: 0,
  });
  function run(): void {
    onClose();
    resumeBatch({ id, ...choice });
  }
  return (
    <Dialog
      title={t('batch.otherModelTitle')}
      description={t('batch.otherModelHint')}
      onClose={onClose}
      submit={{ label: t('actions.resume'), run }}
    >
      <Loaded query={check} rows={1}>
        {(report) => (
          <Card>
            <ModelChoice
              report={report}
              options={choice}
              usual={t('batch.sameServer')}
              onOptions={(changes) => setChoice({ ...choice, ...changes })}
            />
          </Card>
        )}
      </Loaded>
    </Dialog>
  );
}
