import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform } from '../../api/client.ts';
import { Button } from '../../components/button.tsx';
import { Callout, Progress } from '../../components/status.tsx';

/** Shown above every screen, since a run, a batch or a finding can each have asked for it. */
export function ScanProgress({ className }: { className?: string }): ReactNode {
  const { t } = useTranslation(['scans', 'common']);
  const scans = useQuery(api.scans.progress.queryOptions()).data ?? [];
  return scans.map(({ id, name, done, total }) => (
    <div key={id} className={className}>
      <Callout
        tone="accent"
        title={t('recognising', { name })}
        actions={
          <Button size="sm" onClick={() => perform(() => client.scans.cancel({ id }))}>
            {t('common:cancel')}
          </Button>
        }
      >
        <output>{t('pagesDone', { done, total })}</output>
        <Progress label={t('recognising', { name })} value={done || undefined} max={total} />
      </Callout>
    </div>
  ));
}
