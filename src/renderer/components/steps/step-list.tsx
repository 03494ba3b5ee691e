import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { StepGraphProps } from '../graph/props.ts';
import { StatusIcon } from '../status.tsx';
import { VirtualList } from '../virtual-list.tsx';
import { StepTypeIcon, useStepTypes } from './step-types.tsx';
import styles from './steps.module.css';

/** The steps as rows, for any number of them. It takes the same props as the graph. */
export function StepList({ steps, states, selected, onSelect }: StepGraphProps): ReactNode {
  const { t } = useTranslation('steps');
  const describe = useStepTypes();
  return (
    <VirtualList
      label={t('steps')}
      items={steps}
      keyOf={(step) => String(step.number)}
      rowHeight={33}
      activeKey={selected?.toString()}
      onActivate={(step) => onSelect?.(step.number)}
    >
      {(step) => {
        const state = states?.get(step.number);
        return (
          <div className={styles.row}>
            <small>{step.number}</small>
            <StepTypeIcon type={step.type} />
            <span>{step.title || describe(step.type).name}</span>
            {state && <StatusIcon status={state} />}
          </div>
        );
      }}
    </VirtualList>
  );
}
