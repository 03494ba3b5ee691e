import { Pin, StickyNote } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ContextMenu } from '../../components/menu.tsx';
import { StatusIcon } from '../../components/status.tsx';
import { TimeAgo } from '../../components/time.tsx';
import { nameOf, useRunCommands, type ListedRun } from './actions.ts';
import { useBriefCost } from './brief-cost.ts';
import { plainPreview } from './preview.ts';
import styles from './runs.module.css';

interface RunRowProps {
  run: ListedRun;
  /** The chain's name goes without saying, so the task takes its place. */
  ofOneChain: boolean;
  isMarked: boolean;
  onMark: () => void;
}

export function RunRow({ run, ofOneChain, isMarked, onMark }: RunRowProps): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const costOf = useBriefCost();
  const { pin, exports, remove } = useRunCommands(run);
  const { status, filesPreview, taskPreview, answerPreview, note, pinned, startedAt } = run;
  const subject = [filesPreview, taskPreview].filter(Boolean).join(' · ');
  const title = (ofOneChain && subject) || nameOf(run);
  return (
    <ContextMenu entries={[pin, 'separator', ...exports, 'separator', remove]}>
      <div className={styles.row}>
        <label>
          <input
            type="checkbox"
            tabIndex={-1}
            aria-label={t('list.mark', { title })}
            checked={isMarked}
            onChange={onMark}
          />
        </label>
        <StatusIcon status={status} />
        <div className={styles.title}>
          <strong>{title}</strong>
          {pinned && <Pin role="img" aria-label={t('actions.isPinned')} />}
          {note && <StickyNote role="img" aria-label={t('note.title')} />}
          <span>{note || (!ofOneChain && subject)}</span>
        </div>
        <small>
          <TimeAgo at={startedAt} />
        </small>
        <p>{status === 'succeeded' ? plainPreview(answerPreview) : t(`common:status.${status}`)}</p>
        <small>{costOf(run)}</small>
      </div>
    </ContextMenu>
  );
}
