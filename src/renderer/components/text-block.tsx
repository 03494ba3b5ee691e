import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../lib/format.ts';
import { Button } from './button.tsx';
import styles from './content.module.css';
import { CopyButton } from './copy-save.tsx';

const pageLength = 50_000;

/** Exact text, such as a prompt or a command, in a box that scrolls. A long one is laid out a part at a time. */
export function TextBlock({ text, mono }: { text: string; mono?: boolean }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const [shown, setShown] = useState(pageLength);
  return (
    <div className={styles.textBlock}>
      <pre data-mono={mono} tabIndex={0}>
        {text.slice(0, shown)}
        {text.length > shown && (
          <Button size="sm" onClick={() => setShown(shown * 3)}>
            {t('showRest', { size: format.compact(text.length - shown) })}
          </Button>
        )}
      </pre>
      <CopyButton text={text} />
    </div>
  );
}

export function Code({ children }: { children: ReactNode }): ReactNode {
  return <code className={styles.code}>{children}</code>;
}
