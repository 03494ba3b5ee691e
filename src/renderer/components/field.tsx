import { clsx } from 'clsx';
import { Search, X } from 'lucide-react';
import { Switch as RadixSwitch } from 'radix-ui';
import { createContext, use, useId, type ComponentProps, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import styles from './field.module.css';

const FieldContext = createContext<{ id?: string; 'aria-describedby'?: string; 'aria-invalid'?: boolean }>(
  {},
);

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: ReactNode;
  /** The words on the left and the control on the right, as in settings. */
  inline?: boolean;
  children: ReactNode;
}

/** Labels and describes the one control inside it. */
export function Field({ label, hint, error, inline, children }: FieldProps): ReactNode {
  const id = useId();
  const remark = error || hint;
  return (
    <div className={inline ? styles.inline : styles.field}>
      <label htmlFor={id}>{label}</label>
      <FieldContext
        value={{
          id,
          'aria-describedby': remark ? `${id}-remark` : undefined,
          'aria-invalid': Boolean(error),
        }}
      >
        <div className={styles.slot}>{children}</div>
      </FieldContext>
      {remark && (
        <p id={`${id}-remark`} className={error ? styles.error : styles.hint}>
          {remark}
        </p>
      )}
    </div>
  );
}

export function Input({ mono, className, ...rest }: ComponentProps<'input'> & { mono?: boolean }): ReactNode {
  return (
    <input
      autoComplete="off"
      spellCheck={false}
      className={clsx(styles.control, mono && styles.mono, className)}
      {...use(FieldContext)}
      {...rest}
    />
  );
}

/** Grows with its text. */
export function TextArea({
  mono,
  className,
  ...rest
}: ComponentProps<'textarea'> & { mono?: boolean }): ReactNode {
  return (
    <textarea
      className={clsx(styles.control, styles.area, mono && styles.mono, className)}
      {...use(FieldContext)}
      {...rest}
    />
  );
}

interface Choice<Value extends string> {
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
}

export function Select<Value extends string>({
  options,
  onChange,
  className,
  ...rest
}: Choice<Value> & Omit<ComponentProps<'select'>, keyof Choice<Value>>): ReactNode {
  return (
    <select
      className={clsx(styles.control, styles.select, className)}
      onChange={(event) => {
        const chosen = options[event.target.selectedIndex];
        if (chosen) onChange(chosen.value);
      }}
      {...use(FieldContext)}
      {...rest}
    >
      {options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

/** A few choices side by side. */
export function Segmented<Value extends string>({
  label,
  value,
  options,
  onChange,
}: Choice<Value> & { label: string }): ReactNode {
  const name = useId();
  return (
    <fieldset className={styles.segmented} aria-label={label}>
      {options.map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </fieldset>
  );
}

interface Toggle {
  checked: boolean;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
}

export function Checkbox({ onChange, children, ...rest }: Toggle & { children: ReactNode }): ReactNode {
  return (
    <label className={styles.checkbox}>
      <input type="checkbox" onChange={(event) => onChange(event.target.checked)} {...rest} />
      {children}
    </label>
  );
}

export function Switch({ onChange, ...rest }: Toggle & { 'aria-label'?: string }): ReactNode {
  return (
    <RadixSwitch.Root className={styles.switch} onCheckedChange={onChange} {...use(FieldContext)} {...rest}>
      <RadixSwitch.Thumb />
    </RadixSwitch.Root>
  );
}

interface SearchFieldProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

/** Borderless, for the bar above a list. Escape clears it. */
export function SearchField({ label, value, onChange, ...rest }: SearchFieldProps): ReactNode {
  const { t } = useTranslation();
  return (
    <div className={styles.search}>
      <Search />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
      {value && (
        <button type="button" aria-label={t('clear')} onClick={() => onChange('')}>
          <X />
        </button>
      )}
    </div>
  );
}
