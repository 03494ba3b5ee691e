// A JSON Schema as a table of fields. Whatever else the schema says is kept, and can be edited as JSON.
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { objectOrEmpty } from '../../../../main/chain/care.ts';
import { valueAt, withKeyRenamed, withValue } from '../../../../main/chain/editing/paths.ts';
import { withReadersRenamed } from '../../../../main/chain/editing/rename-field.ts';
import {
  listOrEmpty,
  isJsonObject,
  own,
  without,
  type Json,
  type JsonObject,
} from '../../../../main/chain/json.ts';
import { Checkbox, Input, Segmented, Select } from '../../../components/field.tsx';
import { useEditor, useValue } from '../context.ts';
import { Control } from './controls.tsx';
import { KeyInput } from './key-input.tsx';
import styles from './form.module.css';
import { AddButton, Block, ItemRow, type FieldProps } from './frame.tsx';
import { useWording } from '../../../components/steps/wording.ts';

const kinds = ['string', 'number', 'integer', 'boolean', 'array'] as const;
const plainKeys = ['type', 'items', 'description', 'title'];

function kindOf(property: Json): (typeof kinds)[number] | 'other' {
  const isPlain = Object.keys(without(objectOrEmpty(property), plainKeys)).length === 0;
  const kind = kinds.find((one) => one === valueAt(property, ['type']));
  return !kind || !isPlain || (kind === 'array' && valueAt(property, ['items', 'type']) !== 'string')
    ? 'other'
    : kind;
}

function withRequired(schema: JsonObject, change: (names: Json[]) => Json[]): JsonObject {
  const names = change(listOrEmpty(schema.required));
  return withValue(schema, ['required'], names.length > 0 ? names : undefined);
}

function Rows({ path, name: key }: FieldProps): ReactNode {
  const { t } = useTranslation('editor');
  const { label: labelOf } = useWording();
  const { session, forms, scope, step } = useEditor();
  const [value, set] = useValue(path);
  const schema = isJsonObject(value) ? value : {};
  const properties = objectOrEmpty(schema.properties);
  const names = Object.keys(properties);
  const withProperty = (name: string, property: Json | undefined): JsonObject =>
    withValue({ type: 'object', ...schema }, ['properties', name], property);

  function row([name, written]: [string, Json], index: number): ReactNode {
    const label = t('shape.field', { number: index + 1 });
    const property = objectOrEmpty(written);
    const kind = kindOf(written);
    const others = (required: Json[]): Json[] => required.filter((one) => one !== name);
    const rename = (to: string): void =>
      session.editDocument((document) => {
        const renamed = withRequired(
          { ...schema, properties: withKeyRenamed(properties, name, to) },
          (required) => required.map((one) => (one === name ? to : one)),
        );
        const edited = withValue(document, path, renamed);
        if (!step || own(forms.types, step.type)?.dataSchemaIn !== key) return edited;
        const chain = objectOrEmpty(valueAt(edited, scope));
        return withValue(edited, scope, withReadersRenamed(chain, step.number, name, to, forms));
      }, path.join('/'));
    return (
      <ItemRow
        key={index}
        path={[...path, 'properties', name]}
        label={label}
        onRemove={() => set(withRequired(withProperty(name, undefined), others))}
      >
        <div className={styles.shapeField}>
          <KeyInput label={t('form.nameOf', { label })} name={name} taken={names} onRename={rename} />
          <Select
            aria-label={t('shape.kindOf', { label })}
            value={kind}
            options={[...new Set([...kinds, kind])].map((one) => ({ value: one, label: t(`shape.${one}`) }))}
            onChange={(type) => {
              const { description } = property;
              set(
                withProperty(name, {
                  type,
                  ...(type === 'array' && { items: { type: 'string' } }),
                  ...(description !== undefined && { description }),
                }),
              );
            }}
          />
          <Input
            aria-label={t('shape.descriptionOf', { label })}
            placeholder={t('shape.description')}
            value={typeof property.description === 'string' ? property.description : ''}
            onChange={({ target }) =>
              set(
                withProperty(name, withValue(property, ['description'], target.value || undefined)),
                'typed',
              )
            }
          />
          <Checkbox
            checked={listOrEmpty(schema.required).includes(name)}
            onChange={(checked) =>
              set(withRequired(schema, (required) => (checked ? [...required, name] : others(required))))
            }
          >
            {t('shape.required')}
          </Checkbox>
        </div>
      </ItemRow>
    );
  }

  return (
    <>
      {Object.entries(properties).map(row)}
      <AddButton
        label={labelOf(key)}
        disabled={names.includes('')}
        onAdd={() => set(withRequired(withProperty('', { type: 'string' }), (required) => [...required, '']))}
      />
    </>
  );
}

export function ResultShape(props: FieldProps): ReactNode {
  const { t } = useTranslation('editor');
  const { label } = useWording();
  const { form, ...field } = props;
  const value = useValue(field.path)[0] ?? {};
  const fitsTable = isJsonObject(value) && (value.type ?? 'object') === 'object';
  const [view, setView] = useState<'fields' | 'json'>(fitsTable ? 'fields' : 'json');
  const options = [
    { value: 'fields', label: t('shape.fields') },
    { value: 'json', label: 'JSON Schema' },
  ] as const;
  const showsTable = fitsTable && view === 'fields';
  return (
    <Block
      {...field}
      whole={!showsTable}
      actions={
        fitsTable && <Segmented label={t('views.label')} value={view} options={options} onChange={setView} />
      }
    >
      {showsTable ? (
        <Rows {...props} />
      ) : (
        <Control {...field} form={{ ...form, kind: 'json' }} label={label(field.name)} />
      )}
    </Block>
  );
}
