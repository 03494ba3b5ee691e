// A form for any value, drawn from its description: groups and lists hold fields, and so on down to the controls.
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { objectOrEmpty } from '../../../../main/chain/care.ts';
import {
  blankValue,
  countSet,
  fieldsOf,
  splitKeys,
  variantOf,
  type Fields,
  type Form,
} from '../../../../main/chain/editing/form.ts';
import { withKeyRenamed, type Path } from '../../../../main/chain/editing/paths.ts';
import { listOrEmpty, isJsonObject, own, without, type Json } from '../../../../main/chain/json.ts';
import { Select, Switch } from '../../../components/field.tsx';
import { useEditor, useValue } from '../context.ts';
import { problemsAt } from '../problems.ts';
import { Branches } from './branches.tsx';
import { Control } from './controls.tsx';
import { KeyInput } from './key-input.tsx';
import styles from './form.module.css';
import {
  AddButton,
  Block,
  Fold,
  ItemRow,
  Labelled,
  Remarks,
  RemoveButton,
  type FieldProps,
} from './frame.tsx';
import { ResultShape } from './result-shape.tsx';
import { StepChips } from './step-chips.tsx';
import { useWording } from '../../../components/steps/wording.ts';

type Collection = Extract<Form, { item: Form }>;

const lines: Form = { kind: 'list', item: { kind: 'text' } };

/** The form that can show this value without losing any of it: a value of the wrong kind is shown as JSON. */
function formFor(form: Form, value: Json | undefined): Form {
  const { required } = form;
  if (form.kind === 'text-or-group')
    return isJsonObject(value)
      ? { kind: 'group', fields: form.fields, required }
      : formFor({ kind: 'text', required }, value);
  if (value === undefined || value === null) return form;
  if (form.kind === 'prose' && Array.isArray(value)) return lines;
  const holdsKeys = form.kind === 'group' || form.kind === 'variants' || form.kind === 'dictionary';
  const fits = Array.isArray(value)
    ? form.kind === 'list'
    : isJsonObject(value) === holdsKeys && form.kind !== 'list';
  return fits ? form : { kind: 'json', required };
}

interface KeysProps {
  fields: Fields;
  keys: readonly string[];
  /** Of the object that holds them. */
  path: Path;
  owner?: string;
}

export function Keys({ fields, keys, path, owner }: KeysProps): ReactNode {
  return keys.map((key) => (
    <FormField
      key={key}
      form={own(fields, key) ?? { kind: 'json' }}
      path={[...path, key]}
      name={key}
      owner={owner}
    />
  ));
}

/** Keys under a heading that is closed until it is wanted. */
export function FoldedKeys({
  title,
  children,
  ...props
}: KeysProps & { title: string; children?: ReactNode }): ReactNode {
  const { t } = useTranslation('editor');
  const count = countSet(props.fields, props.keys, objectOrEmpty(useValue(props.path)[0]));
  if (props.keys.length === 0) return null;
  return (
    <Fold
      title={title}
      paths={props.keys.map((key) => [...props.path, key])}
      detail={count > 0 ? t('form.set', { count }) : undefined}
    >
      {children}
      <Keys {...props} />
    </Fold>
  );
}

/** The everyday fields of an object, then the rest in a fold. */
export function GroupFields({
  fields,
  path,
  owner,
}: {
  fields: Fields;
  path: Path;
  owner: string;
}): ReactNode {
  const { t } = useTranslation('editor');
  const [first, rest] = splitKeys(fields, Object.keys(fields), objectOrEmpty(useValue(path)[0]));
  return (
    <>
      <Keys fields={fields} keys={first} path={path} owner={owner} />
      <FoldedKeys title={t('form.more')} fields={fields} keys={rest} path={path} owner={owner} />
    </>
  );
}

function VariantChoice({
  variants,
  path,
  name,
}: {
  variants: Record<string, Fields>;
  path: Path;
  name: string;
}): ReactNode {
  const { choice } = useWording();
  const [value, set] = useValue(path);
  const current = variantOf(variants, value);
  const ownKeys = (type: string): string[] => Object.keys(own(variants, type) ?? {});
  return (
    <Labelled path={[...path, 'type']} name="type" owner={name}>
      <Select
        value={current}
        options={[...new Set([...Object.keys(variants), current])].map((type) => ({
          value: type,
          label: choice(type, name),
        }))}
        onChange={(type) =>
          set({
            ...without(
              objectOrEmpty(value),
              ownKeys(current).filter((key) => !ownKeys(type).includes(key)),
            ),
            type,
          })
        }
      />
    </Labelled>
  );
}

interface EntryProps extends FieldProps {
  label: string;
  /** The field for its name, if it has one. */
  head?: ReactNode;
}

/** An item of a list or an entry of a dictionary: a row if it is one value, and a card if it has fields. */
function Entry({ form: declared, label, head, ...field }: EntryProps): ReactNode {
  const { path, name } = field;
  const [value, set] = useValue(path);
  const problems = problemsAt(useEditor().problems, path);
  const form = formFor({ ...declared, required: true }, value);
  const remove = (): void => set(undefined);
  if (form.kind !== 'group' && form.kind !== 'variants')
    return (
      <ItemRow path={path} label={label} onRemove={remove}>
        {head}
        <Control {...field} form={form} label={label} />
      </ItemRow>
    );
  return (
    <fieldset className={styles.card} aria-label={label}>
      <div className={styles.cardHead}>
        {head ?? <span>{label}</span>}
        <RemoveButton label={label} onRemove={remove} />
      </div>
      {form.kind === 'variants' && <VariantChoice variants={form.variants} path={path} name={name} />}
      <GroupFields fields={fieldsOf(form, value) ?? {}} path={path} owner={name} />
      <Remarks problems={problems} />
    </fieldset>
  );
}

function ListField({ form, ...field }: FieldProps<Collection>): ReactNode {
  const wording = useWording();
  const label = wording.label(field.name, field.owner);
  const [value, set] = useValue(field.path);
  const items = listOrEmpty(value);
  const standard = listOrEmpty(value === undefined || value === null ? form.default : undefined);
  return (
    <Block {...field}>
      {standard.length > 0 && (
        <code className={styles.quiet}>{standard.filter((item) => typeof item === 'string').join(', ')}</code>
      )}
      {items.map((_item, index) => (
        <Entry
          key={index}
          {...field}
          form={form.item}
          path={[...field.path, index]}
          label={`${wording.label(field.name, 'item')} ${index + 1}`}
        />
      ))}
      <AddButton label={label} onAdd={() => set([...standard, ...items, blankValue(form.item)])} />
    </Block>
  );
}

function DictionaryField({ form, ...field }: FieldProps<Collection>): ReactNode {
  const { t } = useTranslation('editor');
  const label = useWording().label(field.name, field.owner);
  const [value, set] = useValue(field.path);
  const entries = objectOrEmpty(value);
  const names = Object.keys(entries);
  return (
    <Block {...field}>
      {names.map((name, index) => (
        <Entry
          key={index}
          {...field}
          form={form.item}
          path={[...field.path, name]}
          label={`${label} ${index + 1}`}
          head={
            <KeyInput
              label={t('form.nameOf', { label: `${label} ${index + 1}` })}
              name={name}
              taken={names}
              onRename={(to) => set(withKeyRenamed(entries, name, to), 'typed')}
            />
          }
        />
      ))}
      <AddButton
        label={label}
        disabled={names.includes('')}
        onAdd={() => set({ ...entries, '': blankValue(form.item) })}
      />
    </Block>
  );
}

/** A group that may be absent has a switch, since even an empty one can mean something. */
function GroupField({ form, ...field }: FieldProps<Extract<Form, { kind: 'group' }>>): ReactNode {
  const label = useWording().label(field.name, field.owner);
  const [value, set] = useValue(field.path);
  const isOn = !form.nullable || isJsonObject(value);
  return (
    <Block
      {...field}
      actions={
        form.nullable && (
          <Switch aria-label={label} checked={isOn} onChange={(checked) => set(checked ? {} : undefined)} />
        )
      }
    >
      {isOn && (
        <div className={styles.inset}>
          <GroupFields fields={form.fields} path={field.path} owner={field.name} />
        </div>
      )}
    </Block>
  );
}

function VariantsField({ form, ...field }: FieldProps<Extract<Form, { kind: 'variants' }>>): ReactNode {
  const [value] = useValue(field.path);
  return (
    <Block {...field}>
      <div className={styles.inset}>
        <VariantChoice variants={form.variants} path={field.path} name={field.name} />
        <GroupFields fields={fieldsOf(form, value) ?? {}} path={field.path} owner={field.name} />
      </div>
    </Block>
  );
}

export function FormField({ form: declared, ...field }: FieldProps): ReactNode {
  const form = formFor(declared, useValue(field.path)[0]);
  if (declared.mark === 'json-schema') return <ResultShape {...field} form={declared} />;
  switch (form.kind) {
    case 'list':
      if (form.item.kind === 'step-number') return <StepChips {...field} form={form} />;
      return form.mark === 'branches' ? (
        <Branches {...field} form={form} />
      ) : (
        <ListField {...field} form={form} />
      );
    case 'dictionary':
      return <DictionaryField {...field} form={form} />;
    case 'group':
      return <GroupField {...field} form={form} />;
    case 'variants':
      return <VariantsField {...field} form={form} />;
    default:
      return (
        <Labelled {...field} inline={form.kind === 'boolean' || form.kind === 'number'}>
          <Control {...field} form={form} />
        </Labelled>
      );
  }
}
