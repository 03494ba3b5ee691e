import { FileSearch, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { errorText } from '../../../api/errors.ts';
import { Button } from '../../../components/button.tsx';
import { Tooltip } from '../../../components/tooltip.tsx';
import styles from './answer.module.css';
import { claimAfter, openClaim, useOpenPlace, type CheckedText } from './claims.ts';

/** One line that sums up a text's sources. Each of its parts steps through the values that it counts. */
export function Tally({ checked: { claims, error, retry } }: { checked: CheckedText }): ReactNode {
  const { t } = useTranslation('answer');
  const { mark } = useOpenPlace();
  if (error)
    return (
      <Tooltip content={errorText(error)}>
        <Button size="sm" variant="ghost" icon={FileSearch} onClick={retry}>
          {t('tally.failed')}
        </Button>
      </Tooltip>
    );
  if (!claims)
    return (
      <span className={styles.looking} data-loading>
        <LoaderCircle /> {t('tally.looking')}
      </span>
    );
  if (claims.length === 0) return null;

  const found = claims.filter(({ state }) => state !== 'absent');
  const inTask = found.filter(({ sources }) => sources.every(({ file }) => file === null)).length;
  const withTask = inTask === found.length ? 'task' : 'both';
  const where = inTask === 0 ? 'files' : withTask;
  return (
    <div className={styles.tally}>
      <Tooltip content={t('tally.meaning')} shortcut="j">
        <button type="button" data-repeats onClick={() => openClaim(claimAfter(claims, mark))}>
          <FileSearch />
          {t(`tally.${where}`, { found: found.length, total: claims.length })}
        </button>
      </Tooltip>
      {(['absent', 'elsewhere'] as const).map((state) => {
        const some = claims.filter((claim) => claim.state === state);
        return (
          some.length > 0 && (
            <button
              key={state}
              type="button"
              data-repeats
              data-doubt={state}
              onClick={() => openClaim(claimAfter(some, mark))}
            >
              {t(`tally.${state}`, { total: some.length })}
            </button>
          )
        );
      })}
    </div>
  );
}
