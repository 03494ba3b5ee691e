// The controls for single values. Each reads and writes its own path in the document.
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { objectOrEmpty } from '../../../../main/chain/care.ts';
import { configFields } from '../../../../main/chain/editing/form.ts';
import { valueAt, withValue, type Path } from '../../../../main/chain/editing/paths.ts';
import { boolean } from '../../../../main/chain/fields.ts';
import { readLoosely, stringifyJson } from '../../../../main/chain/json-text.ts';
import { jsonEqual, own, type Json } from '../../../../main/chain/json.ts';
import { Input, Select, Switch, TextArea } from '../../../components/field.tsx';
import { useEditor, useValue } from '../context.ts';
import { Combobox } from './combobox.tsx';
import { useReferences, useTools } from './completions.ts';
import styles from './form.module.css';
import type { FieldProps } from './frame.tsx';
import { MomentControl } from './moment-control.tsx';
import { StepControl } from './step-control.tsx';
import { useWording } from '../../../components/steps/wording.ts';

/** `label` is for a control that is not inside a labelled field. */
type ControlProps = FieldProps & { label?: string };

const decimal = /^\s*-?(\d+[.,]?\d*|[.,]\d+)\s*$/;

const plainText = (value: Json | undefined): string =>
  typeof value === 'string' ? value : (stringifyJson(value ?? undefined) ?? '');

/** Emptying an optional field removes its key, so that its default holds again. */
function useText({ form, path }: FieldProps): [string, (text: string) => void] {
  const [value, set] = useValue(path);
  return [plainText(value), (text) => set(text || (form.required ? '' : undefined), 'typed')];
}

/** Keeps text such as `0.` on screen for as long as the value is the one that it was read as. */
function useTyped(
  path: Path,
  show: (value: Json | undefined) => string,
  read: (text: string) => Json | undefined,
): [string, (text: string) => void] {
  const [value, set] = useValue(path);
  const [typed, setTyped] = useState<string>();
  return [
    typed !== undefined && jsonEqual(read(typed), value) ? typed : show(value),
    (text) => {
      setTyped(text);
      set(read(text), 'typed');
    },
  ];
}

function TextControl(props: ControlProps): ReactNode {
  const [text, setText] = useText(props);
  const [isFocused, setIsFocused] = useState(false);
  const shared = { value: text, placeholder: plainText(props.form.default), 'aria-label': props.label };
  // Headers hold credentials.
  if (props.name === 'headers')
    return (
      <Input
        {...shared}
        type={isFocused ? 'text' : 'password'}
        onFocus={() => setIsFocused(true)}
        onBlur={() => setIsFocused(false)}
        onChange={({ target }) => setText(target.value)}
      />
    );
  // A line is a text area too, because an input would drop the line breaks of a value that has some.
  const isProse = props.form.kind === 'prose';
  return (
    <TextArea
      {...shared}
      className={isProse ? undefined : styles.line}
      rows={1}
      spellCheck={isProse}
      onKeyDown={(event) =>
        !isProse && event.key === 'Enter' && !event.ctrlKey && !event.metaKey && event.preventDefault()
      }
      onChange={({ target }) => setText(target.value)}
    />
  );
}

/** Text that is no number is stored as it is, for validation to point out. */
function NumberControl({ form, path, label }: ControlProps): ReactNode {
  const [text, setText] = useTyped(path, plainText, (typed) =>
    decimal.test(typed) ? Number(typed.replace(',', '.')) : typed.trim() || undefined,
  );
  return (
    <Input
      className={styles.number}
      inputMode="decimal"
      aria-label={label}
      placeholder={plainText(form.default)}
      value={text}
      onChange={({ target }) => setText(target.value)}
    />
  );
}

function JsonControl({ form, path, label }: ControlProps): ReactNode {
  const show = (value: Json | undefined): string => {
    if (value === undefined || (value === null && !form.required)) return '';
    return typeof value === 'string' && readLoosely(value) === value ? value : stringifyJson(value, 2);
  };
  const [text, setText] = useTyped(path, show, (typed) =>
    typed || form.required ? readLoosely(typed) : undefined,
  );
  return (
    <TextArea
      mono
      className={styles.line}
      rows={1}
      spellCheck={false}
      aria-label={label}
      value={text}
      onChange={({ target }) => setText(target.value)}
    />
  );
}

function BooleanControl({ form, path, label }: ControlProps): ReactNode {
  const { t } = useTranslation(['editor', 'common']);
  const [value, set] = useValue(path);
  const state = boolean.safeParse(value ?? form.default).data;
  if (!form.nullable)
    return <Switch aria-label={label} checked={state ?? false} onChange={(checked) => set(checked)} />;
  const options = [
    { value: '', label: t('form.default') },
    { value: 'true', label: t('common:yes') },
    { value: 'false', label: t('common:no') },
  ];
  return (
    <Select
      className={styles.number}
      aria-label={label}
      options={options}
      value={String(state ?? '')}
      onChange={(chosen) => set(chosen ? chosen === 'true' : undefined)}
    />
  );
}

function ChoiceControl({ form, path, name, owner, label }: ControlProps): ReactNode {
  const { t } = useTranslation('editor');
  const { choice } = useWording();
  const [value, set] = useValue(path);
  const current = plainText(value ?? form.default);
  const values = new Set([
    ...(form.nullable ? [''] : []),
    ...(form.kind === 'choice' ? form.options : []),
    current,
  ]);
  const options = [...values].map((one) => ({
    value: one,
    label: one ? choice(one, name, owner) : t(form.required ? 'form.choose' : 'form.default'),
  }));
  return (
    <Select
      aria-label={label}
      options={options}
      value={current}
      onChange={(chosen) => set(chosen || undefined)}
    />
  );
}

function ReferenceControl(props: ControlProps): ReactNode {
  const { t } = useTranslation('editor');
  const [text, setText] = useText(props);
  return (
    <Combobox
      aria-label={props.label}
      label={t('references.label')}
      value={text}
      placeholder={
        plainText(props.form.default) ||
        t(props.form.refusesText ? 'references.choose' : 'references.placeholder')
      }
      options={useReferences()}
      onType={setText}
      onPick={setText}
    />
  );
}

function ToolControl(props: ControlProps): ReactNode {
  const { t } = useTranslation('editor');
  const { session, forms } = useEditor();
  const [text, setText] = useText(props);
  const tools = useTools();
  const inputsPath = [...props.path.slice(0, -1), 'input_mapping'];

  /** A step with inputs gets a row for each argument that the tool requires, and loses the rows that were left empty. */
  function pick(name: string): void {
    const { input_mapping, item_parameter } = configFields(own(forms.types, props.owner ?? ''));
    if (!input_mapping) return setText(name);
    session.editDocument((before) => {
      const names = [...(tools.find(({ value }) => value === name)?.required ?? [])];
      // A step that calls the tool for each item gives the item as the first of them.
      const forItem = item_parameter && names.shift();
      const document = forItem
        ? withValue(before, [...props.path.slice(0, -1), 'item_parameter'], forItem)
        : before;
      const required = names.map((argument) => [argument, '']);
      const filled = Object.entries(objectOrEmpty(valueAt(document, inputsPath))).filter(
        ([, source]) => source !== '',
      );
      return withValue(
        withValue(document, props.path, name),
        inputsPath,
        Object.fromEntries([...required, ...filled]),
      );
    });
  }

  return (
    <Combobox
      aria-label={props.label}
      label={t('form.tools')}
      value={text}
      placeholder={t('form.chooseTool')}
      options={tools}
      onType={setText}
      onPick={pick}
    />
  );
}

const controls: Partial<Record<FieldProps['form']['kind'], (props: ControlProps) => ReactNode>> = {
  text: TextControl,
  prose: TextControl,
  number: NumberControl,
  boolean: BooleanControl,
  choice: ChoiceControl,
  reference: ReferenceControl,
  'step-number': (props) => <StepControl {...props} fallback={<NumberControl {...props} />} />,
  'tool-name': ToolControl,
};

export function Control(props: ControlProps): ReactNode {
  if (props.form.mark === 'moment') return <MomentControl {...props} />;
  const Chosen = controls[props.form.kind] ?? JsonControl;
  return <Chosen {...props} />;
}
