import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { objectOrEmpty } from '../../../../main/chain/care.ts';
import type { JsonObject } from '../../../../main/chain/json.ts';
import { metadataPath, parseReference } from '../../../../main/chain/reference.ts';
import { Disclosure } from '../../../components/disclosure.tsx';
import { Card, Section } from '../../../components/layout.tsx';
import { Paged } from '../../../components/paged.tsx';
import { StepSettings } from '../../../components/steps/step-settings.tsx';
import { executionsIn, hasChain } from '../progress.ts';
import { resultOf, type PassProps } from './props.ts';
import { Readable } from './readable.tsx';
import styles from './step.module.css';

/** It looks no deeper than the inputs, since a nested chain numbers its own steps. */
function stepsNamedIn(config: JsonObject): number[] {
  return [...Object.values(config), ...Object.values(objectOrEmpty(config.input_mapping))].flatMap(
    (value) => {
      const [root, number] = typeof value === 'string' ? (metadataPath(parseReference(value)) ?? []) : [];
      return root === 'step_results' ? Number(number) : [];
    },
  );
}

/** The step's own settings, and the results of the steps that it follows or names, as they stood when it started. */
export function Given({ run, step, execution }: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  if (!hasChain(run)) return null;
  const followed = new Set([...step.dependencies, ...stepsNamedIn(objectOrEmpty(step.json.step_config))]);
  const all = executionsIn(run, execution.scope);
  const earlier = all
    .slice(0, all.indexOf(execution))
    .filter((other) => followed.has(other.step) && other.outcome);
  const sources = [...new Map(earlier.map((other) => [other.step, other])).values()];
  return (
    <Section title={t('step.given')}>
      <Card>
        <div className={styles.call}>
          <Disclosure title={t('step.settings')}>
            <StepSettings step={step} />
          </Disclosure>
        </div>
        <Paged items={sources}>
          {(source) => (
            <div key={source.id} className={styles.call}>
              <Disclosure
                title={<span>{t('step.resultOf', { step: source.step, title: source.title })}</span>}
              >
                <Readable compact text={resultOf(source)} />
              </Disclosure>
            </div>
          )}
        </Paged>
      </Card>
    </Section>
  );
}
