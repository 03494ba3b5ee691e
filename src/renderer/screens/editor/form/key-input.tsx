import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Input } from '../../../components/field.tsx';
import styles from './form.module.css';

interface KeyInputProps {
  label: string;
  name: string;
  taken: readonly string[];
  onRename: (name: string) => void;
}

/** The name of an entry. One that is taken is never stored, and one of digits only on leaving, since it would sort first. */
export function KeyInput({ label, name, taken, onRename }: KeyInputProps): ReactNode {
  const { t } = useTranslation('editor');
  const [held, setHeld] = useState<string>();
  const isTaken = (text: string): boolean => text !== name && taken.includes(text);
  return (
    <Input
      className={styles.key}
      aria-label={label}
      aria-invalid={held !== undefined && isTaken(held)}
      placeholder={t('form.name')}
      value={held ?? name}
      onChange={({ target: { value } }) => {
        const mustWait = isTaken(value) || /^\d+$/.test(value);
        setHeld(mustWait ? value : undefined);
        if (!mustWait) onRename(value);
      }}
      onBlur={() => {
        if (held !== undefined && !isTaken(held)) onRename(held);
        setHeld(undefined);
      }}
    />
  );
}
