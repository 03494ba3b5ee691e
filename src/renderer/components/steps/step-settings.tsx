import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isJsonObject, type Json } from '../../../main/chain/json.ts';
import { Disclosure } from '../disclosure.tsx';
import { Muted, Stack } from '../layout.tsx';
import { Code, TextBlock } from '../text-block.tsx';
import { ValueView } from '../value-view.tsx';
import { outlineStep, outlineSteps, type StepOutline } from './outline.ts';
import { settingsOf } from './settings-of.ts';
import { StepTypeIcon, useStepTypes } from './step-types.tsx';
import styles from './steps.module.css';
import { useWording } from './wording.ts';

/** The keys under these are the author's own names, not settings. */
const holdsOwnNames = /_mapping$|^(arguments|script_args|headers|env|role_prompts|default_value)$/;
const holdsChoice =
  /^(execution_mode|search_strategy|operation|transform_type|transport|aggregation|vote_normalization|evaluation_method|on_fail)$/;
const holdsCode =
  /^(command|args|expression|condition|url|resource_uri|path|tool_name|memory_key|output_memory_key)$/;

function NestedChain({ name, document }: { name: string; document: Json }): ReactNode {
  const { t } = useTranslation();
  const describe = useStepTypes();
  const steps = outlineSteps(document);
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
export function StepSettings({ step }: { step: StepOutline }): ReactNode {
  const { label, choice } = useWording();
  const { description } = useStepTypes()(step.type);
  const { sub_chain, agents, base_step } = step.json;
  const settings = settingsOf(step);

  function entry(key: string, value: Json): { name: string; view?: ReactNode } {
    const name = label(key, step.type);
    if (key.endsWith('_schema')) return { name, view: <Schema schema={value} /> };
    if (holdsOwnNames.test(key)) return { name, view: <ValueView value={value} /> };
    if (typeof value === 'string' && holdsChoice.test(key)) return { name, view: choice(value, key) };
    const words = [value].flat();
    const isCode = holdsCode.test(key) && words.every((word) => typeof word === 'string');
    return isCode ? { name, view: <Code>{words.join(' ')}</Code> } : { name };
  }

  return (
    <Stack gap={4}>
      {Object.keys(settings).length > 0 ? (
        <ValueView value={settings} entry={entry} />
      ) : (
        <Muted>{description}</Muted>
      )}
      {isJsonObject(base_step) && (
        <Disclosure title={label('base_step')} defaultOpen>
          <StepSettings step={outlineStep(base_step, 0)} />
        </Disclosure>
      )}
      {sub_chain && <NestedChain name={label('sub_chain')} document={sub_chain} />}
      {isJsonObject(agents) &&
        Object.entries(agents).map(([name, document]) => (
          <NestedChain key={name} name={name} document={document} />
        ))}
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
