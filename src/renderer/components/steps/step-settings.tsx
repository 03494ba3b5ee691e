import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { objectOrEmpty } from '../../../main/chain/care.ts';
import { fieldsOf, type Fields, type Form } from '../../../main/chain/editing/form.ts';
import { type WrittenStep, listedSteps, readStep } from '../../../main/chain/editing/steps.ts';
import { isJsonObject, own, type Json } from '../../../main/chain/json.ts';
import { nestedParts, nestingKinds } from '../../../main/chain/nesting.ts';
import { Disclosure } from '../disclosure.tsx';
import { Muted, Stack } from '../layout.tsx';
import { Code, TextBlock } from '../text-block.tsx';
import { ValueView } from '../value-view.tsx';
import { settingsOf } from './settings-of.ts';
import { StepTypeIcon, useStepTypes } from './step-types.tsx';
import styles from './steps.module.css';
import { useForms } from './use-forms.ts';
import { useWording } from './wording.ts';

/** Each field by its key, at any depth. */
function* fieldsWithin(fields: Fields): Generator<[string, Form]> {
  for (const [key, form] of Object.entries(fields)) {
    yield [key, form];
    yield* fieldsWithin(fieldsOf('item' in form ? form.item : form, {}) ?? {});
  }
}

const isCode = (form: Form): boolean =>
  form.kind === 'list'
    ? isCode(form.item)
    : form.mark === 'code' || form.mark === 'condition' || form.kind === 'tool-name';

/** The keys under it are the author's own names, not settings. */
const holdsOwnNames = (form: Form): boolean =>
  form.kind === 'json' || (form.kind === 'dictionary' && form.item.kind !== 'group');

function NestedChain({ name, document }: { name: string; document: Json }): ReactNode {
  const { t } = useTranslation();
  const describe = useStepTypes();
  const steps = listedSteps(document);
  return (
    <Disclosure
      title={name}
      detail={t('count.steps', { count: steps.length })}
      defaultOpen={steps.length <= 12}
    >
      <Stack gap={1} className={styles.nested}>
        {steps.map((step) => (
          <Disclosure
            key={step.number}
            title={
              <>
                <StepTypeIcon type={step.type} /> {step.number}. {step.title}
              </>
            }
            detail={describe(step.type).name}
          >
            <StepSettings step={step} />
          </Disclosure>
        ))}
      </Stack>
    </Disclosure>
  );
}

/** Everything that a step of any type is set to do, in words, with its nested chains. */
export function StepSettings({ step }: { step: WrittenStep }): ReactNode {
  const { label, choice } = useWording();
  const { description } = useStepTypes()(step.type);
  const types = useForms().data?.types ?? {};
  const type = own(types, step.type);
  // A type that cannot run has no fields, and its keys mean what they mean in the others.
  const forms = new Map(
    (type ? [type] : Object.values(types)).flatMap(({ fields }) => [...fieldsWithin(fields)]),
  );
  const texts = Object.entries(type?.fields ?? {}).flatMap(([key, { kind }]) =>
    kind === 'prose' ? key : [],
  );
  const settings = settingsOf(step, texts);

  function entry(key: string, value: Json): { name: string; view?: ReactNode } {
    const name = label(key, step.type);
    const form = forms.get(key);
    if (!form) return { name };
    if (form.mark === 'json-schema') return { name, view: <Schema schema={value} /> };
    if (holdsOwnNames(form)) return { name, view: <ValueView value={value} /> };
    if (typeof value === 'string' && form.kind === 'choice') return { name, view: choice(value, key) };
    const words = [value].flat();
    const isTyped = isCode(form) && words.every((word) => typeof word === 'string');
    return isTyped ? { name, view: <Code>{words.join(' ')}</Code> } : { name };
  }

  return (
    <Stack gap={4}>
      {Object.keys(settings).length > 0 ? (
        <ValueView value={settings} entry={entry} />
      ) : (
        <Muted>{description}</Muted>
      )}
      {nestedParts(step.json).map(({ key, name = label(key), value }) =>
        nestingKinds[key] === 'step' ? (
          <Disclosure key={name} title={name} defaultOpen>
            <StepSettings step={readStep(objectOrEmpty(value), 0)} />
          </Disclosure>
        ) : (
          <NestedChain key={name} name={name} document={value} />
        ),
      )}
    </Stack>
  );
}

/** The fields that a JSON Schema asks for, with the schema itself folded away. */
function Schema({ schema }: { schema: Json }): ReactNode {
  const fields =
    isJsonObject(schema) && isJsonObject(schema.properties) ? Object.keys(schema.properties) : [];
  return (
    <Stack gap={1}>
      {fields.length > 0 && <span>{fields.join(', ')}</span>}
      <Disclosure title="JSON Schema">
        <TextBlock mono text={JSON.stringify(schema, null, 2)} />
      </Disclosure>
    </Stack>
  );
}
