import { X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { keyCaps } from '../lib/shortcuts.ts';
import styles from './badge.module.css';

export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger';

export function Badge({
  tone = 'neutral',
  icon: Icon,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}): ReactNode {
  return (
    <span className={styles.badge} data-tone={tone}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}

interface TagChipProps {
  tag: string;
  href?: string;
  /** Shown struck out: the filter leaves this tag's chains out. */
  excluded?: boolean;
  onRemove?: () => void;
}

export function TagChip({ tag, href, excluded, onRemove }: TagChipProps): ReactNode {
  const { t } = useTranslation();
  const text = excluded ? t('withoutTag', { tag }) : tag;
  return (
    <span className={styles.chip} data-excluded={excluded}>
      {href ? <a href={href}>{text}</a> : <span>{text}</span>}
      {onRemove && (
        <button type="button" aria-label={t('removeTag', { tag })} onClick={onRemove}>
          <X />
        </button>
      )}
    </span>
  );
}

/** Hidden from screen readers where it only decorates a control; `spoken` where it is the content. */
export function Keys({ shortcut, spoken = false }: { shortcut: string; spoken?: boolean }): ReactNode {
  return (
    <span className={styles.keys} aria-hidden={!spoken}>
      {keyCaps(shortcut).map((cap, index) => (
        <kbd key={index}>{cap}</kbd>
      ))}
    </span>
  );
}
