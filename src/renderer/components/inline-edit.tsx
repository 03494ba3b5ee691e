import { clsx } from 'clsx';
import { useEffect, useEffectEvent, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import styles from './content.module.css';

interface InlineEditProps {
  label: string;
  value: string;
  placeholder?: string;
  /** Enter makes a new line, and Ctrl/Cmd+Enter saves. */
  multiline?: boolean;
  /** Emptying it puts the old text back. */
  required?: boolean;
  className?: string;
  /** If it rejects, what was typed stays in the field. */
  onSave: (value: string) => Promise<unknown>;
}

/** Text that is edited where it stands. Enter or leaving it in any way saves; Escape puts it back. */
export function InlineEdit({
  label,
  value,
  placeholder,
  multiline,
  required,
  className,
  onSave,
}: InlineEditProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const abandoned = useRef(false);
  const hasFocus = useRef(false);

  function finish(): void {
    const text = multiline ? draft : draft?.replace(/\s*\n\s*/g, ' ').trim();
    const isUnwanted = abandoned.current || text === value || (required && !text);
    abandoned.current = false;
    if (text === undefined || isUnwanted) return setDraft(undefined);
    onSave(text).then(
      () => setDraft((latest) => (latest === draft ? undefined : latest)),
      () => undefined,
    );
  }

  // Back, a shortcut and a reload take the field away with no blur.
  const leave = useEffectEvent(() => {
    if (hasFocus.current) finish();
  });
  useEffect(() => {
    const onUnload = (): void => leave();
    addEventListener('beforeunload', onUnload);
    return () => {
      removeEventListener('beforeunload', onUnload);
      leave();
    };
  }, []);

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const saves = event.key === 'Enter' && (!multiline || event.metaKey || event.ctrlKey);
    if (event.nativeEvent.isComposing || (!saves && event.key !== 'Escape')) return;
    event.preventDefault();
    abandoned.current = !saves;
    event.currentTarget.blur();
  }

  return (
    <textarea
      className={clsx(styles.inlineEdit, className)}
      aria-label={label}
      placeholder={placeholder}
      rows={1}
      spellCheck={false}
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onKeyDown={onKeyDown}
      onFocus={() => (hasFocus.current = true)}
      onBlur={() => {
        hasFocus.current = false;
        finish();
      }}
    />
  );
}
