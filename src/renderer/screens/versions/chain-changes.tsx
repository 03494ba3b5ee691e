import { Settings2 } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import {
  diffChains,
  type ChainDiff,
  type FieldChange,
  type StepChange,
} from '../../../main/chain/editing/diff.ts';
import type { Forms } from '../../../main/chain/editing/form.ts';
import type { Path } from '../../../main/chain/editing/paths.ts';
import { asStepNumber, findStep } from '../../../main/chain/editing/steps.ts';
import { stringifyJson } from '../../../main/chain/json-text.ts';
import { isJsonObject, type Json, type JsonObject } from '../../../main/chain/json.ts';
import { Badge } from '../../components/badge.tsx';
import { Disclosure } from '../../components/disclosure.tsx';
import { Card, Item, Muted, Properties, Property, Stack } from '../../components/layout.tsx';
import { Paged } from '../../components/paged.tsx';
import { Loaded } from '../../components/states.tsx';
import { mask, withSecretsMasked } from '../../components/steps/settings-of.ts';
import { StepSettings } from '../../components/steps/step-settings.tsx';
import { StepTypeIcon } from '../../components/steps/step-types.tsx';
import { useForms } from '../../components/steps/use-forms.ts';
import { WordDiff } from '../../components/word-diff.tsx';
import { useWording } from '../../components/steps/wording.ts';
import styles from './versions.module.css';

const tones = { added: 'success', removed: 'danger', changed: 'accent', moved: 'neutral' } as const;
const unnamed = new Set(['step_config', 'metadata', 'care']);
const namesSteps = /^(dependencies|next_step|default_step|loop_back_to|evaluates_step|step_numbers?|steps)$/;
const isChoice = /^(operation|transport|on_fail|aggregation|strategy|\w+_(type|mode|method)|action_\w+)$/;
const holdsOwnNames =
  /_mapping$|^(arguments|script_args|headers|env|role_prompts|role_llm_configs|properties)$/;

function FieldChanges({
  changes,
  diff,
  type,
}: {
  changes: FieldChange[];
  diff: ChainDiff;
  type?: string;
}): ReactNode {
  const { t } = useTranslation(['editor', 'common']);
  const { label, choice } = useWording();

  const nameOf = (path: Path): string =>
    path
      .flatMap((part, index) => {
        if (typeof part === 'number') return part + 1;
        if (holdsOwnNames.test(String(path[index - 1]))) return part;
        return unnamed.has(part) && path.length > 1 ? [] : label(part, type);
      })
      .join(' › ');

  function inWords(value: Json | undefined, key: string, chain: JsonObject): string {
    if (value === undefined || value === null) return '';
    if (Array.isArray(value)) return value.map((item) => inWords(item, key, chain)).join('\n');
    if (isJsonObject(value)) {
      const entries = Object.entries(value).filter(([, item]) => item !== null);
      return (
        entries.map(([inner, item]) => `${label(inner)}: ${inWords(item, inner, chain)}`).join('; ') ||
        t('changes.on')
      );
    }
    if (typeof value === 'boolean') return t(value ? 'common:yes' : 'common:no');
    const step = namesSteps.test(key) ? findStep(chain, asStepNumber(value)) : undefined;
    if (step) return `${step.number}. ${step.title}`;
    return isChoice.test(key) ? choice(String(value), key) : String(value);
  }

  return (
    <Properties>
      {changes.map(({ path, before, after }) => {
        const key = String(path.at(-1));
        const isSecret = path.includes('headers') || path.includes('env');
        return (
          <Property key={path.join('/')} name={nameOf(path)}>
            {isSecret ? (
              mask
            ) : (
              <WordDiff before={inWords(before, key, diff.before)} after={inWords(after, key, diff.after)} />
            )}
          </Property>
        );
      })}
    </Properties>
  );
}

function ChangedStep({ change, diff }: { change: StepChange; diff: ChainDiff }): ReactNode {
  const { t } = useTranslation('editor');
  const { label } = useWording();
  const { kind, step, formerNumber = step.number, fields, nested } = change;
  return (
    <Item
      icon={<StepTypeIcon type={step.type} />}
      title={
        <>
          {step.number}. {step.title} <Badge tone={tones[kind]}>{t(`changes.${kind}`)}</Badge>
          {formerNumber !== step.number && <Muted>{t('changes.wasNumber', { number: formerNumber })}</Muted>}
        </>
      }
    >
      {kind !== 'moved' && (
        <Stack>
          {kind !== 'changed' && <StepSettings step={step} />}
          {fields.length > 0 && <FieldChanges changes={fields} diff={diff} type={step.type} />}
          {nested.map(({ path, diff: inner }) => (
            <Disclosure key={path.join('/')} title={path[1] ?? label(String(path[0]))} defaultOpen>
              <Changes diff={inner} />
            </Disclosure>
          ))}
        </Stack>
      )}
    </Item>
  );
}

function Changes({ diff }: { diff: ChainDiff }): ReactNode {
  const { t } = useTranslation('editor');
  const { settings, steps } = diff;
  if (settings.length + steps.length === 0) return <Muted>{t('changes.none')}</Muted>;
  return (
    <Card>
      {settings.length > 0 && (
        <Item icon={<Settings2 />} title={t('changes.settings')}>
          <FieldChanges changes={settings} diff={diff} />
        </Item>
      )}
      <Paged items={steps}>
        {(change, index) => <ChangedStep key={index} change={change} diff={diff} />}
      </Paged>
    </Card>
  );
}

interface Pair {
  before: JsonObject;
  after: JsonObject;
}

function Compared({ before, after, forms }: Pair & { forms: Forms }): ReactNode {
  return <Changes diff={useMemo(() => diffChains(before, after, forms), [before, after, forms])} />;
}

function AsJson({ before, after }: Pair): ReactNode {
  const textOf = (chain: JsonObject): string => stringifyJson(withSecretsMasked(chain), 2);
  return (
    <div className={styles.json}>
      <WordDiff before={textOf(before)} after={textOf(after)} />
    </div>
  );
}

/** What differs between two documents of one chain, by step and field. */
export function ChainChanges(pair: Pair): ReactNode {
  const { t } = useTranslation('editor');
  return (
    <Stack>
      <Loaded query={useForms()}>{(forms) => <Compared {...pair} forms={forms} />}</Loaded>
      <Disclosure title={t('changes.json')}>
        <AsJson {...pair} />
      </Disclosure>
    </Stack>
  );
}
