import { useStore } from '@nanostores/react';
import { CircleAlert, CircleCheck, Undo2, X } from 'lucide-react';
import { atom } from 'nanostores';
import { useEffect, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useCommands } from '../lib/commands.ts';
import { Button } from './button.tsx';
import styles from './overlay.module.css';

interface ToastOptions {
  /** A failure stays until it is dismissed. */
  failed?: boolean;
  /** It takes some reading, so it stays as long as one with a button. */
  lingers?: boolean;
  /** Offered as a button, and on Ctrl/Cmd+Z. */
  undo?: () => void;
  /** What it would bring back is gone once something in the bin is deleted for good. */
  lapsesWithBin?: boolean;
  action?: { label: string; run: () => void };
}

interface Toast extends ToastOptions {
  id: number;
  message: string;
}

const toasts = atom<Toast[]>([]);
const mostShown = 3;
let lastId = 0;

export function toast(message: string, options: ToastOptions = {}): void {
  const others = toasts.get().filter((other) => other.message !== message || other.undo);
  toasts.set([...others, { id: ++lastId, message, ...options }].slice(-mostShown));
}

/** For a failure that has since been put right. */
export function withdrawToast(message: string): void {
  toasts.set(toasts.get().filter((one) => one.message !== message));
}

export function withdrawLapsedUndos(): void {
  toasts.set(toasts.get().filter((one) => !one.lapsesWithBin));
}

function dismiss(id: number, then?: () => void): void {
  toasts.set(toasts.get().filter((other) => other.id !== id));
  then?.();
}

function ToastCard({ id, message, failed, lingers, undo, action }: Toast): ReactNode {
  const { t } = useTranslation();
  const [held, setHeld] = useState(false);
  const button = undo ? { label: t('undo'), run: undo } : action;
  const lifetime = button || lingers ? 10_000 : 4000;
  useEffect(() => {
    if (held || failed) return undefined;
    const timer = setTimeout(() => dismiss(id), lifetime);
    return () => clearTimeout(timer);
  }, [id, held, failed, lifetime]);

  return (
    <div
      className={styles.toast}
      data-tone={failed ? 'danger' : 'success'}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
    >
      {failed ? <CircleAlert /> : <CircleCheck />}
      <p>{message}</p>
      {button && (
        <Button
          size="sm"
          onFocus={() => setHeld(true)}
          onBlur={() => setHeld(false)}
          onClick={() => dismiss(id, button.run)}
        >
          {button.label}
        </Button>
      )}
      <Button variant="ghost" size="sm" icon={X} aria-label={t('dismiss')} onClick={() => dismiss(id)} />
    </div>
  );
}

export function ToastHost(): ReactNode {
  const { t } = useTranslation();
  const shown = useStore(toasts);
  const last = shown.findLast((one) => one.undo);
  useCommands(
    t('undo'),
    last
      ? [
          {
            label: `${t('undo')}: ${last.message}`,
            icon: Undo2,
            shortcut: 'mod+z',
            run: () => dismiss(last.id, last.undo),
          },
        ]
      : [],
    { global: true },
  );
  return (
    <section className={styles.toasts} aria-label={t('notifications')} aria-live="polite">
      {shown.map((one) => (
        <ToastCard key={one.id} {...one} />
      ))}
    </section>
  );
}
