import { lazy, Suspense, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Skeleton } from '../states.tsx';
import { StepList } from '../steps/step-list.tsx';
import styles from './graph.module.css';
import type { StepGraphProps } from './props.ts';

const Canvas = lazy(async () => ({ default: (await import('./canvas.tsx')).Canvas }));

// Past these, laying out takes long enough to be felt, and the picture says less than a list.
const mostSteps = 150;
const mostEdges = 400;

export const canDraw = (steps: readonly { dependencies: readonly number[] }[]): boolean =>
  steps.length <= mostSteps && steps.reduce((sum, step) => sum + step.dependencies.length, 0) <= mostEdges;

export function StepGraph(props: StepGraphProps): ReactNode {
  const { t } = useTranslation('steps');
  const { steps, fill } = props;
  const isTooLarge = !canDraw(steps);
  return (
    <section className={styles.frame} aria-label={t('graph.label')} data-fill={fill} data-list={isTooLarge}>
      {isTooLarge ? (
        <>
          <p className={styles.notice}>{t('graph.tooLarge', { count: steps.length })}</p>
          <StepList {...props} />
        </>
      ) : (
        <Suspense fallback={<Skeleton />}>
          <Canvas {...props} />
        </Suspense>
      )}
    </section>
  );
}
