import { diffLines, diffWordsWithSpace } from 'diff';
import { useMemo, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import styles from './content.module.css';

type Change = { value: string; added?: boolean; removed?: boolean };

const context = 160;
const wordSegmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

/** By words if that is quick, else by lines, else the two texts whole. */
function compare(before: string, after: string): Change[] {
  // The segmenter keeps Cyrillic words whole, but is too slow for a book.
  const byWords =
    before.length + after.length < 200_000
      ? diffWordsWithSpace(before, after, { timeout: 250, intlSegmenter: wordSegmenter })
      : undefined;
  return (
    byWords ??
    diffLines(before, after, { timeout: 250 }) ?? [
      { value: before, removed: true },
      { value: after, added: true },
    ]
  );
}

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
  const changes = useMemo(() => compare(before, after), [before, after]);
  return (
    <div className={styles.diff}>
      {changes.map(({ value, added, removed }, index) => {
        if (added)
          return (
            <ins key={index} data-label={t('diff.added')}>
              {value}
            </ins>
          );
        if (removed)
          return (
            <del key={index} data-label={t('diff.removed')}>
              {value}
            </del>
          );
        return <Unchanged key={index} text={value} />;
      })}
    </div>
  );
}
