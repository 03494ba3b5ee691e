import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Field, Input } from './field.tsx';
import styles from './field.module.css';

/** `10 000` and `0,5` are how Russian writes them. In a count a comma could mean either thing, so it is refused. */
const whole = /^\d{1,15}$/;
const decimal = /^(?=.*\d)\d{0,15}([.,]\d*)?$/;

const kinds = {
  count: { pattern: whole, accepts: (value: number) => value > 0 },
  amount: { pattern: decimal, accepts: (value: number) => value > 0 },
  temperature: { pattern: decimal, accepts: (value: number) => value <= 2 },
};

interface NumberFieldProps {
  kind: keyof typeof kinds;
  label: string;
  hint?: string;
  /** What leaving it empty means. */
  placeholder: string;
  value: number | undefined;
  onChange: (value: number | undefined) => void;
}

function read(kind: keyof typeof kinds, typed: string): number | undefined {
  const { pattern, accepts } = kinds[kind];
  const digits = typed.replace(/\s/g, '');
  const value = Number(digits.replace(',', '.'));
  return pattern.test(digits) && accepts(value) ? value : undefined;
}

/** An optional number. A form cannot be submitted while it holds anything else. */
export function NumberField({
  kind,
  label,
  hint,
  placeholder,
  value,
  onChange,
}: NumberFieldProps): ReactNode {
  const { t } = useTranslation();
  // The text is its own, because "0.0" is on the way to a valid amount.
  const [text, setText] = useState(value?.toString() ?? '');
  const shown = read(kind, text) === value ? text : (value?.toString() ?? '');
  const error = shown.trim() !== '' && value === undefined ? t(`badNumber.${kind}`) : '';
  return (
    <Field inline label={label} hint={hint} error={error}>
      <Input
        ref={(input) => input?.setCustomValidity(error)}
        className={styles.amount}
        inputMode="decimal"
        placeholder={placeholder}
        value={shown}
        onChange={({ target }) => {
          setText(target.value);
          onChange(read(kind, target.value));
        }}
      />
    </Field>
  );
}
