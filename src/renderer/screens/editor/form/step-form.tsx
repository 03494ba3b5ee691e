import { createElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { objectOrEmpty } from '../../../../main/chain/care.ts';
import { defaultStepType } from '../../../../main/chain/chain.ts';
import { blankPart } from '../../../../main/chain/editing/blanks.ts';
import {
  configFields,
  countSet,
  fieldsOf,
  splitKeys,
  type Fields,
} from '../../../../main/chain/editing/form.ts';
import type { Path } from '../../../../main/chain/editing/paths.ts';
import { keyIn, stepsOf, type WrittenStep } from '../../../../main/chain/editing/steps.ts';
import { isJsonObject, own } from '../../../../main/chain/json.ts';
import { toTypedStep } from '../../../../main/chain/legacy-step.ts';
import { nestingKeys, nestingKinds, type NestingKey } from '../../../../main/chain/nesting.ts';
import { otherSpellings } from '../../../../main/chain/spellings.ts';
import { Menu } from '../../../components/menu.tsx';
import { StepTypeIcon, useStepTypes } from '../../../components/steps/step-types.tsx';
import { useFormat } from '../../../lib/format.ts';
import { useEditor, useValue } from '../context.ts';
import { problemsAt } from '../problems.ts';
import { useStepActions } from '../step-actions.ts';
import { Trial } from '../trial.tsx';
import { FoldedKeys, FormField, GroupFields, Keys } from './fields.tsx';
import styles from './form.module.css';
import { AddButton, Block, Fold, Remarks } from './frame.tsx';
import { NamedChains, SubChain } from './nested-chains.tsx';
import { VisibleFiles } from './visible-files.tsx';
import { useWording } from '../../../components/steps/wording.ts';

const placedByHand = [
  ...Object.entries(otherSpellings).flat(2),
  'loop_back_to',
  'loop_config',
  'visible_files',
];

/** Shown as if it were always there: an empty one changes nothing. */
export function ModelSettings({
  fields,
  name,
  path,
}: {
  fields: Fields;
  name: string;
  path: Path;
}): ReactNode {
  const { label } = useWording();
  const form = own(fields, name);
  const value = objectOrEmpty(useValue([...path, name])[0]);
  if (!form) return null;
  return (
    <Fold
      title={label(name)}
      paths={[[...path, name]]}
      detail={typeof value.model === 'string' ? value.model : undefined}
    >
      <GroupFields fields={fieldsOf(form, value) ?? {}} path={[...path, name]} owner={name} />
    </Fold>
  );
}

/** The fields of a step's type. They lie in `step_config`, or on the step if the type has none. */
function TypeFields({ type, path }: { type: string; path: Path }): ReactNode {
  const { t } = useTranslation('editor');
  const step = objectOrEmpty(useValue(path)[0]);
  const form = own(useEditor().forms.types, type);
  const { step_config: config, ...onStep } = form?.fields ?? {};
  const isFlat = form && !config;
  const holder = isFlat ? path : [...path, keyIn(step, 'step_config')];
  const value = objectOrEmpty(useValue(holder)[0]);
  const fields = isFlat ? onStep : configFields(form);
  // A type that Reprise cannot run has no schema, so its keys are offered as they are.
  const keys = Object.keys(form ? fields : value).filter((key) => !own(fields, key) || key !== 'llm_config');
  const [first, rest] = splitKeys(fields, keys, value);
  return (
    <>
      <Keys fields={fields} keys={first} path={holder} owner={type} />
      <FoldedKeys title={t('form.more')} fields={fields} keys={rest} path={holder} owner={type} />
      {own(onStep, 'llm_config') ? (
        <ModelSettings fields={onStep} name="llm_config" path={path} />
      ) : (
        <ModelSettings fields={fields} name="llm_config" path={holder} />
      )}
    </>
  );
}

function InnerStep({ name, path, title }: { name: NestingKey; path: Path; title: string }): ReactNode {
  const { label } = useWording();
  const { forms } = useEditor();
  const { language } = useFormat();
  const [value, set] = useValue(path);
  return (
    <Block path={path} name={name}>
      {isJsonObject(value) ? (
        <div className={styles.inset}>
          <TypeFields type={defaultStepType} path={path} />
        </div>
      ) : (
        <AddButton label={label(name)} onAdd={() => set(blankPart(name, { title, language }, forms))} />
      )}
    </Block>
  );
}

function CommonFields({
  step: { written, type, loop_back_to: head },
  path,
}: {
  step: WrittenStep;
  path: Path;
}): ReactNode {
  const { t } = useTranslation('editor');
  const { forms } = useEditor();
  const ownFields = own(forms.types, type)?.fields ?? {};
  const fields: Fields = {
    ...(ownFields.step_config && ownFields.retry_max && { retry_max: ownFields.retry_max }),
    ...forms.common,
  };
  const loopFields = (fields.loop_config && fieldsOf(fields.loop_config, {})) ?? {};
  const isKnown = (key: string): boolean =>
    [forms.common, ownFields].some((known) => own(known, key)) ||
    [...placedByHand, ...nestingKeys].includes(key);
  const others = Object.keys(toTypedStep(written)).filter((key) => !isKnown(key));
  return (
    <>
      <Fold
        title={t('form.loop')}
        paths={[
          [...path, 'loop_back_to'],
          [...path, 'loop_config'],
        ]}
        startsOpen={head !== null}
        detail={head === null ? undefined : t('form.loopsTo', { number: head })}
      >
        <Keys fields={fields} keys={['loop_back_to']} path={path} />
        {head !== null && (
          <GroupFields fields={loopFields} path={[...path, 'loop_config']} owner="loop_config" />
        )}
      </Fold>
      <FoldedKeys
        title={t('form.running')}
        fields={fields}
        keys={Object.keys(fields).filter((key) => !placedByHand.includes(key))}
        path={path}
        owner="step"
      />
      {countSet({ frozen: { kind: 'boolean', default: false } }, others, written) > 0 && (
        <FoldedKeys title={t('form.otherKeys')} fields={{}} keys={others} path={path}>
          <p className={styles.quiet}>{t('form.otherKeysHelp')}</p>
        </FoldedKeys>
      )}
    </>
  );
}

const nestedForms = { chain: SubChain, 'named-chains': NamedChains, step: InnerStep };

export function StepForm({ step }: { step: WrittenStep }): ReactNode {
  const { t } = useTranslation(['editor', 'steps']);
  const { chain, scope, forms, problems, session } = useEditor();
  const { commandsFor } = useStepActions();
  const { written, type, number, title } = step;
  const { name, description } = useStepTypes()(type);
  const path = [...scope, 'steps', step.position];
  const pathOf = (key: string): Path => [...path, keyIn(written, key)];
  const nests = own(forms.types, type)?.nests;
  const [, setTitle] = useValue(pathOf('title'));
  const general = [path, ...['number', 'title', 'step_type', 'step_config'].map(pathOf)].flatMap((one) =>
    problemsAt(problems, one),
  );
  return (
    <>
      <section className={styles.scroll} aria-label={t('steps:step', { number })}>
        <header className={styles.head}>
          <span className={styles.headIcon}>
            <StepTypeIcon type={type} />
          </span>
          <div>
            <input
              className={styles.title}
              data-step-title
              aria-label={t('form.title')}
              placeholder={name}
              autoComplete="off"
              value={title}
              onChange={({ target }) => setTitle(target.value, 'typed')}
            />
            <p>
              {t('steps:step', { number })} · {name}. {description}
            </p>
          </div>
          <Menu entries={commandsFor(step)} />
        </header>
        <div className={styles.fields}>
          {general.length > 0 && (
            <div className={styles.general}>
              <Remarks problems={general} />
            </div>
          )}
          <FormField
            form={forms.common.dependencies ?? { kind: 'json' }}
            path={pathOf('dependencies')}
            name="dependencies"
          />
          {nests &&
            createElement(nestedForms[nestingKinds[nests]], { name: nests, path: pathOf(nests), title })}
          <TypeFields type={type} path={path} />
          <VisibleFiles step={step} path={[...path, 'visible_files']} />
          <CommonFields step={step} path={path} />
        </div>
      </section>
      {session.saved && scope.length === 0 && (
        <Trial key={[number, type, stepsOf(chain).length].join()} chainId={session.saved.id} step={step} />
      )}
    </>
  );
}
