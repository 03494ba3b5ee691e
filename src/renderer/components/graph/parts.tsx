import {
  BaseEdge,
  EdgeLabelRenderer,
  Handle,
  Position,
  type Edge,
  type EdgeProps,
  type Node,
  type NodeProps,
} from '@xyflow/react';
import { Repeat } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { WrittenStep } from '../../../main/chain/editing/steps.ts';
import { StatusIcon, toneOf, type Status } from '../status.tsx';
import { StepTypeIcon, useStepTypes } from '../steps/step-types.tsx';
import styles from './graph.module.css';
import { loopReach, nodeSize, type Link, type Point } from './layout.ts';

export type StepNode = Node<{ step: WrittenStep; state?: Status; caption?: string; chosen: boolean }, 'step'>;
export type LinkEdge = Edge<{ link: Link }, 'link'>;

/** A button, whose click the canvas receives, so that the keyboard works as the pointer does. */
export function StepCard({
  data: { step, state, caption, chosen },
  isConnectable,
}: NodeProps<StepNode>): ReactNode {
  const { t } = useTranslation('steps');
  const { name } = useStepTypes()(step.type);
  const handle = { className: styles.handle, isConnectable, 'data-shown': isConnectable };
  return (
    <>
      <Handle type="target" position={Position.Top} {...handle} />
      <button
        type="button"
        className={styles.node}
        style={nodeSize}
        title={step.title}
        aria-current={chosen}
        data-state={state}
        data-tone={state && toneOf(state)}
      >
        <span className={styles.type}>
          <StepTypeIcon type={step.type} />
        </span>
        <span className={styles.words}>
          <strong>{step.title || name}</strong>{' '}
          <small>
            #{step.number} · {caption ?? name}
          </small>
        </span>
        {step.dependencies.length > 0 && (
          <span className="visually-hidden">{t('after', { steps: step.dependencies.join(', ') })}</span>
        )}
        {state && state !== 'pending' && <StatusIcon status={state} />}
      </button>
      <Handle type="source" position={Position.Bottom} {...handle} />
    </>
  );
}

/** A smooth line that leaves and meets each point going straight down. */
function pathThrough(start: Point, rest: Point[]): string {
  const curves = rest.map((to, index) => {
    const from = rest[index - 1] ?? start;
    const middle = (from.y + to.y) / 2;
    return `C${from.x},${middle} ${to.x},${middle} ${to.x},${to.y}`;
  });
  return `M${start.x},${start.y} ${curves.join(' ')}`;
}

/** Out of the right side of the loop's last step, and up into the right side of its first. */
function loopPath(source: Point, target: Point): { path: string; middle: Point } {
  const from = { x: source.x + nodeSize.width / 2, y: source.y - nodeSize.height / 2 + 6 };
  const to = { x: target.x + nodeSize.width / 2, y: target.y + nodeSize.height / 2 - 6 };
  const x = Math.max(from.x, to.x) + loopReach;
  return {
    path: `M${from.x},${from.y} C${x},${from.y} ${x},${to.y} ${to.x},${to.y}`,
    middle: { x: (from.x + to.x + 6 * x) / 8, y: (from.y + to.y) / 2 },
  };
}

export function LinkLine({
  data,
  sourceX,
  sourceY,
  targetX,
  targetY,
  markerEnd,
}: EdgeProps<LinkEdge>): ReactNode {
  const { t } = useTranslation('steps');
  if (!data) return null;
  const { kind, via, conditions } = data.link;
  const source = { x: sourceX, y: sourceY };
  const target = { x: targetX, y: targetY };
  const bends = kind === 'dependency' && via.length === 1 ? [] : via;
  const { path, middle } =
    kind === 'loop'
      ? loopPath(source, target)
      : { path: pathThrough(source, [...bends, target]), middle: via[via.length >> 1] ?? source };
  const label = conditions.map((condition) => condition ?? t('graph.otherwise')).join(', ');
  return (
    <>
      <BaseEdge
        path={path}
        markerEnd={markerEnd}
        className={kind === 'dependency' ? undefined : styles.dashed}
      />
      {kind !== 'dependency' && (
        <EdgeLabelRenderer>
          <span className={styles.edgeLabel} style={{ left: middle.x, top: middle.y }}>
            {kind === 'loop' ? <Repeat role="img" aria-label={t('graph.loop')} /> : label}
          </span>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
