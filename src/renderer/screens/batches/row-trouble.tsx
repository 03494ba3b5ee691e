// Why a row has no answer, and what mends that.
import { useQuery } from '@tanstack/react-query';
import { Play, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { client, perform } from '../../api/client.ts';
import { Button, LinkButton } from '../../components/button.tsx';
import { Muted, Row, Stack } from '../../components/layout.tsx';
import { Callout } from '../../components/status.tsx';
import { paths } from '../../lib/route.ts';
import { Findings } from '../preflight/findings.tsx';
import { addFiles, resumeBatch } from './going-on.tsx';
import { useReason } from './grid-row.tsx';
import { needsSomething, type Batch, type BatchRow } from './use-batch.ts';

export function RowTrouble({ batch, row }: { batch: Batch; row: BatchRow }): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const reasonOf = useReason();
  const { id, over } = batch;
  const { position, status, run, gone } = row;
  const isRefused = status === 'refused' && !gone;
  const { data: report } = useQuery({
    // Under `preflight`, so that a fix brings a new report.
    queryKey: [['preflight', 'batch-item'], id, position, row.reasons],
    queryFn: ({ signal }) => client.batches.checkItem({ id, position }, { signal }),
    enabled: isRefused,
    gcTime: 0,
  });
  const blockers = (isRefused && report?.findings.filter(({ severity }) => severity === 'blocker')) || [];
  const isBusy = batch.status === 'running';
  const isLive = status === 'running' || status === 'waiting';
  const only = [position];

  if (status === 'binned' && run) {
    const restore = (): void => perform(() => client.housekeeping.bin.restore({ runs: [run.id] }));
    return (
      <Callout
        actions={
          <Button size="sm" icon={Undo2} onClick={restore}>
            {t('batch.restoreRun')}
          </Button>
        }
      >
        {reasonOf(row)}
      </Callout>
    );
  }
  return (
    <Stack>
      {report && blockers.length > 0 ? (
        <Findings
          report={{
            ...report,
            findings: blockers,
            reading: { ...report.reading, offers: report.reading.offers.filter(({ pages }) => !pages) },
          }}
          onReading={
            isBusy
              ? undefined
              : ({ reading, passageTokens }) => resumeBatch({ id, only, reading, passageTokens })
          }
        />
      ) : (
        <Callout tone={needsSomething(row) ? 'warning' : 'neutral'}>{reasonOf(row)}</Callout>
      )}
      {isRefused && over === 'folder' && <Muted>{t('batch.mendInFolder')}</Muted>}
      <Row>
        {!isLive && !gone && (
          <Button variant="primary" icon={Play} disabled={isBusy} onClick={() => resumeBatch({ id, only })}>
            {t(status === 'pending' ? 'batch.runRow' : 'batch.retryRow')}
          </Button>
        )}
        {row.isTooLong && batch.reading !== 'parts' && (
          <Button disabled={isBusy} onClick={() => resumeBatch({ id, only, reading: 'parts' })}>
            {t('batch.readInParts')}
          </Button>
        )}
        {isRefused && (over === 'upload' || over === 'files') && (
          <Button disabled={isBusy} onClick={() => addFiles(batch)}>
            {t(`batch.add.${over}`)}
          </Button>
        )}
        {run && (
          <LinkButton variant={status === 'waiting' ? 'primary' : 'secondary'} href={paths.run(run.id)}>
            {t('batch.openRun')}
          </LinkButton>
        )}
      </Row>
      {isBusy && !isLive && needsSomething(row) && <Muted>{t('batch.afterTheRest')}</Muted>}
    </Stack>
  );
}
