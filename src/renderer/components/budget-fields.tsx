import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Field, Input } from './field.tsx';
import styles from './field.module.css';

export interface Budget {
  maxTokens?: number;
  maxCost?: number;
}

interface LimitProps {
  kind: keyof Budget;
  hint?: string;
  value: number | undefined;
  onChange: (value: number | undefined) => void;
}

/** `10 000` and `0,5` are how Russian writes them. In a count a comma could mean either thing, so it is refused. */
function readLimit(kind: keyof Budget, typed: string): number | undefined {
  const digits = typed.replace(/\s/g, '');
  const pattern = kind === 'maxTokens' ? /^\d{1,15}$/ : /^\d{0,15}([.,]\d*)?$/;
  return (pattern.test(digits) && Number(digits.replace(',', '.'))) || undefined;
}

/** The text is its own, because "0.0" is on the way to a valid limit. */
function Limit({ kind, hint, value, onChange }: LimitProps): ReactNode {
  const { t } = useTranslation();
  const [text, setText] = useState(value?.toString() ?? '');
  const shown = readLimit(kind, text) === value ? text : (value?.toString() ?? '');
  const error = shown.trim() !== '' && value === undefined ? t(`budget.${kind}.invalid`) : '';
  return (
    <Field inline label={t(`budget.${kind}.label`)} hint={hint} error={error}>
      <Input
        ref={(input) => input?.setCustomValidity(error)}
        className={styles.amount}
        inputMode="decimal"
        placeholder={t('budget.none')}
        value={shown}
        onChange={({ target }) => {
          setText(target.value);
          onChange(readLimit(kind, target.value));
        }}
      />
    </Field>
  );
}

/** The browser refuses to submit a form while one of these holds no valid amount. */
export function BudgetFields({
  budget,
  hints,
  onChange,
}: {
  budget: Budget;
  hints?: Record<keyof Budget, string>;
  onChange: (budget: Budget) => void;
}): ReactNode {
  return (['maxTokens', 'maxCost'] as const).map((kind) => (
    <Limit
      key={kind}
      kind={kind}
      hint={hints?.[kind]}
      value={budget[kind]}
      onChange={(limit) => onChange({ ...budget, [kind]: limit })}
    />
  ));
}
