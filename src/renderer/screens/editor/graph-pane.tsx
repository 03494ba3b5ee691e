import { Workflow } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { type WrittenStep, listedSteps } from '../../../main/chain/editing/steps.ts';
import type { Severity } from '../../../main/messages/finding-wording.ts';
import { Button } from '../../components/button.tsx';
import { StepGraph } from '../../components/graph/step-graph.tsx';
import { EmptyState } from '../../components/states.tsx';
import { stepTypeIcon, useStepTypes } from '../../components/steps/step-types.tsx';
import { branchesOf } from '../../steps/index.ts';
import { useEditor } from './context.ts';
import styles from './editor.module.css';
import { goTo } from './place.ts';
import { useStepActions } from './step-actions.ts';

/** The same object for as long as the value's JSON is the same. */
function useStable<Value>(value: Value): Value {
  const text = JSON.stringify(value);
  return useMemo(() => JSON.parse(text) as Value, [text]);
}

export function GraphPane({ states }: { states: ReadonlyMap<number, Severity> }): ReactNode {
  const { t } = useTranslation('editor');
  const describe = useStepTypes();
  const { chain, scope, step, forms } = useEditor();
  const { add, connect, disconnect } = useStepActions();
  // Only what is drawn, so that typing a prompt neither lays the graph out nor draws it again.
  const steps = useStable(
    listedSteps(chain).map((one): WrittenStep => ({
      ...one,
      written: {},
      json: branchesOf(one).length > 0 ? one.json : {},
    })),
  );
  const marks = useStable([...states]);
  const stableStates = useMemo(() => new Map(marks), [marks]);
  return (
    <div className={styles.graph}>
      {steps.length === 0 ? (
        <EmptyState icon={Workflow} title={t('steps.none')} description={t('steps.noneAdvice')}>
          {Object.keys(forms.types)
            .filter((type) => forms.types[type]?.usual)
            .map((type) => (
              <Button key={type} icon={stepTypeIcon(type)} onClick={() => add(type)}>
                {describe(type).name}
              </Button>
            ))}
        </EmptyState>
      ) : (
        <StepGraph
          key={scope.join('/')}
          fill
          steps={steps}
          states={stableStates}
          selected={step?.number}
          onSelect={(number) => goTo({ scope, step: number })}
          onConnect={connect}
          onDisconnect={disconnect}
        />
      )}
      {steps.length > 1 && <p className={styles.graphHint}>{t('steps.graphHint')}</p>}
    </div>
  );
}
