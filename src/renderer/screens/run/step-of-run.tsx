import { Square } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { listedSteps } from '../../../main/chain/editing/steps.ts';
import { isLive } from '../../../main/log/run-status.ts';
import { client, perform } from '../../api/client.ts';
import { Button } from '../../components/button.tsx';
import { Row, Stack } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { StepPasses } from './step/passes.tsx';
import { useRun } from './use-run.ts';

function Followed({ runId, step: number }: { runId: string; step: number }): ReactNode {
  const { t } = useTranslation('runs');
  const query = useRun(runId);
  const document = query.data?.detail.chainDocument;
  const step = useMemo(() => listedSteps(document).find((one) => one.number === number), [document, number]);
  return (
    <Loaded query={query}>
      {(run) => (
        <Stack gap={4}>
          {step && <StepPasses run={run} step={step} />}
          {isLive(run.status) && (
            <Row>
              <Button icon={Square} onClick={() => perform(() => client.runs.cancel({ id: runId }))}>
                {t('actions.cancel')}
              </Button>
            </Row>
          )}
        </Stack>
      )}
    </Loaded>
  );
}

/** One step of a run, live or past, for showing outside the run's own screen. */
export function StepOfRun(props: { runId: string; step: number }): ReactNode {
  return <Followed key={props.runId} {...props} />;
}
