import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { own, type JsonObject } from '../../main/chain/json.ts';
import { typedForm, type NamedInput } from '../../main/chain/named-inputs.ts';
import { labelOfKey } from '../../main/text/structured.ts';
import { Field, Input, Select, TextArea } from './field.tsx';
import styles from './named-inputs.module.css';

interface ControlProps {
  input: NamedInput;
  text: string;
  onChange: (text: string) => void;
}

function Control({ input, text, onChange }: ControlProps): ReactNode {
  const { t } = useTranslation(['examples', 'common']);
  const { kind, required } = input;
  const usual = typedForm(input.default);
  if (kind === 'boolean' || kind === 'choice') {
    const choices =
      kind === 'choice'
        ? input.choices.map(typedForm).map((value) => ({ value, label: value }))
        : [
            { value: 'true', label: t('common:yes') },
            { value: 'false', label: t('common:no') },
          ];
    const options = usual ? choices : [{ value: '', label: '—' }, ...choices];
    return <Select aria-required={required} value={text || usual} options={options} onChange={onChange} />;
  }
  const hints: Partial<Record<NamedInput['kind'], string>> = {
    date: t('named.date'),
    list: t('named.onePerLine'),
    json: 'JSON',
  };
  const shared = {
    'aria-required': required,
    value: text,
    placeholder: usual || hints[kind],
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  // The browser's own date field would pass a half-typed date on as none.
  if (kind === 'date') return <Input {...shared} />;
  if (kind === 'number' || kind === 'integer') return <Input inputMode="decimal" {...shared} />;
  return <TextArea className={styles.line} rows={1} mono={kind === 'json'} {...shared} />;
}

interface NamedInputsProps {
  inputs: readonly NamedInput[];
  values: JsonObject;
  /** Values are handed on as they were typed. The app gives them their types. */
  onChange: (values: JsonObject) => void;
  errorOf?: (name: string) => string | undefined;
}

/** A field for each value that a chain asks for by name. */
export function NamedInputs({ inputs, values, onChange, errorOf }: NamedInputsProps): ReactNode {
  const { t } = useTranslation('examples');
  return (
    <div className={styles.fields}>
      {inputs.map((input) => {
        const { name, title, description, required } = input;
        const label = title === name ? labelOfKey(name) : title;
        const error = errorOf?.(name);
        const mayBeLeft = !required && input.default === undefined;
        return (
          <Field
            key={name}
            label={mayBeLeft ? t('named.optional', { label }) : label}
            hint={description}
            error={error && `${error} ${description}`}
          >
            <Control
              input={input}
              text={typedForm(own(values, name))}
              onChange={(text) => onChange({ ...values, [name]: text })}
            />
          </Field>
        );
      })}
    </div>
  );
}
