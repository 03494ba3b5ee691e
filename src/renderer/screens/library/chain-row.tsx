import { useQuery } from '@tanstack/react-query';
import { Play, Star } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client } from '../../api/client.ts';
import { Button } from '../../components/button.tsx';
import { ContextMenu } from '../../components/menu.tsx';
import { StatusIcon } from '../../components/status.tsx';
import { TimeAgo } from '../../components/time.tsx';
import { useDelay } from '../../lib/use-delay.ts';
import { startRun, useIsStarting } from '../preflight/start-run.ts';
import { useChainCommands, type ChainSummary } from './chain-commands.ts';
import styles from './library.module.css';

/** Looking means reading the files, so a row looks seldom and by a key of its own, which the change feed leaves alone. */
function useFileTrouble({ id, files, updatedAt, lastRun }: ChainSummary): string | undefined {
  const { t } = useTranslation('library');
  const hasSettled = useDelay(400);
  const ofPage = useQuery(api.files.list.queryOptions({ input: { chainId: id }, enabled: false }));
  const own = useQuery({
    queryKey: ['row-files', id, files, updatedAt, lastRun?.id],
    queryFn: ({ signal }) => client.files.list({ chainId: id }, { signal }),
    enabled: hasSettled && files.some((file) => file.path !== null),
    staleTime: 60_000,
    refetchOnWindowFocus: true,
  });
  const seen = (ofPage.dataUpdatedAt > own.dataUpdatedAt ? ofPage : own).data?.files ?? [];
  for (const state of ['missing', 'unapproved', 'changed'] as const) {
    const count = seen.filter((file) => file.state === state).length;
    if (count > 0) return t(`files.trouble.${state}`, { count });
  }
  return undefined;
}

export function ChainRow({ chain }: { chain: ChainSummary }): ReactNode {
  const { t } = useTranslation(['library', 'common']);
  const { id, name, tags, isFavourite, lastRun, stepCount } = chain;
  const trouble = useFileTrouble(chain);
  const isStarting = useIsStarting(id);
  return (
    <ContextMenu entries={useChainCommands(chain)}>
      <div className={styles.row} data-chain-id={id} data-chain-name={name}>
        <div className={styles.rowName}>
          <strong>{name}</strong>
          {isFavourite && <Star role="img" aria-label={t('favourite')} />}
        </div>
        <Button
          variant="ghost"
          size="sm"
          icon={Play}
          tabIndex={-1}
          busy={isStarting}
          aria-label={t('runNamed', { name })}
          onClick={() => startRun(id)}
        />
        <div className={styles.rowDetails}>
          <span>{tags.length > 0 ? tags.join(' · ') : t('common:count.steps', { count: stepCount })}</span>
          {trouble && <em>{trouble}</em>}
          {!trouble && lastRun && (
            <>
              <TimeAgo at={lastRun.startedAt} />
              <StatusIcon status={lastRun.status} />
            </>
          )}
        </div>
      </div>
    </ContextMenu>
  );
}
