import { useMemo, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { wordDiff } from '../../main/text/word-diff.ts';
import styles from './content.module.css';

const context = 160;

function Unchanged({ text }: { text: string }): ReactNode {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  if (open || text.length < context * 4) return text;
  return (
    <>
      {text.slice(0, context)}
      <button type="button" onClick={() => setOpen(true)}>
        {t('diff.unchanged', { count: text.length - context * 2 })}
      </button>
      {text.slice(-context)}
    </>
  );
}

export function WordDiff({ before, after }: { before: string; after: string }): ReactNode {
  const { t } = useTranslation();
  const changes = useMemo(() => wordDiff(before, after), [before, after]);
  return (
    <div className={styles.diff}>
      {changes.map(({ text, change }, index) => {
        if (change === 'added')
          return (
            <ins key={index} data-label={t('diff.added')}>
              {text}
            </ins>
          );
        if (change === 'removed')
          return (
            <del key={index} data-label={t('diff.removed')}>
              {text}
            </del>
          );
        return <Unchanged key={index} text={text} />;
      })}
    </div>
  );
}
