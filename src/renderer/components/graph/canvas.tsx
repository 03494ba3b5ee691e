import { MarkerType, Panel, ReactFlow, type Viewport } from '@xyflow/react';
import '@xyflow/react/base.css';
import { Maximize, Minus, Plus } from 'lucide-react';
import { useLayoutEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { branchesOf } from '../../steps/index.ts';
import { IconButton } from '../button.tsx';
import styles from './graph.module.css';
import { layOut, nodeSize, type Layout, type Point } from './layout.ts';
import { LinkLine, StepCard, type LinkEdge, type StepNode } from './parts.tsx';
import type { StepGraphProps } from './props.ts';

type Size = { width: number; height: number };

const nodeTypes = { step: StepCard };
const edgeTypes = { link: LinkLine };
const margin = 24;
const tallest = 1200;
const zoomLimits = { least: 0.2, legible: 0.55, most: 1.6 };

/** The whole graph if it stays legible; otherwise its top. */
function fit(graph: Layout, frame: Size): Viewport {
  const room = (side: keyof Size): number => (frame[side] - 2 * margin) / graph[side];
  const zoom = Math.max(Math.min(1, room('width'), room('height')), zoomLimits.legible);
  return {
    zoom,
    x: (frame.width - graph.width * zoom) / 2,
    y: Math.max((frame.height - graph.height * zoom) / 2, margin),
  };
}

function zoomed({ x, y, zoom }: Viewport, factor: number, { width, height }: Size): Viewport {
  const next = Math.min(Math.max(zoom * factor, zoomLimits.least), zoomLimits.most);
  const ratio = next / zoom;
  return { zoom: next, x: width / 2 - (width / 2 - x) * ratio, y: height / 2 - (height / 2 - y) * ratio };
}

/** The view moved just enough to show a step, or undefined if it shows it already. */
function showing(corner: Point, { x, y, zoom }: Viewport, frame: Size): Viewport | undefined {
  const shift = (start: number, side: keyof Size): number => {
    const overhang = start + nodeSize[side] * zoom - frame[side];
    if (start < 0) return margin - start;
    return overhang > 0 ? -overhang - margin : 0;
  };
  const [right, down] = [shift(x + corner.x * zoom, 'width'), shift(y + corner.y * zoom, 'height')];
  return right || down ? { zoom, x: x + right, y: y + down } : undefined;
}

function edgesOf(graph: Layout): LinkEdge[] {
  return graph.links.map((link) => ({
    id: `${link.kind}-${link.from}-${link.to}`,
    type: 'link',
    source: String(link.from),
    target: String(link.to),
    data: { link },
    markerEnd: { type: MarkerType.Arrow, color: 'var(--edge)', width: 16, height: 16 },
    // Each step says in words what it follows.
    domAttributes: { 'aria-hidden': true },
  }));
}

export function Canvas({
  steps,
  states,
  captions,
  selected,
  onSelect,
  onConnect,
  onDisconnect,
  fill = false,
}: StepGraphProps): ReactNode {
  const { t } = useTranslation('steps');
  const element = useRef<HTMLDivElement>(null);
  const [frame, setFrame] = useState<Size>({ width: 0, height: 0 });
  // Until the user moves the view, it follows the graph and the frame.
  const [moved, setMoved] = useState<Viewport>();
  const graph = useMemo(() => layOut(steps, branchesOf), [steps]);
  const edges = useMemo(() => edgesOf(graph), [graph]);
  const viewport = useMemo(() => moved ?? fit(graph, frame), [moved, graph, frame]);
  const nodes = useMemo(
    () =>
      steps.map((step): StepNode => ({
        id: String(step.number),
        type: 'step',
        position: graph.corners.get(step.number) ?? { x: 0, y: 0 },
        ...nodeSize,
        measured: nodeSize,
        data: {
          step,
          state: states?.get(step.number),
          caption: captions?.get(step.number),
          chosen: step.number === selected,
        },
      })),
    [steps, graph, states, captions, selected],
  );

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setFrame(entry.contentRect));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);

  function reveal(step: number | undefined): void {
    const corner = step === undefined ? undefined : graph.corners.get(step);
    const next = corner && showing(corner, viewport, frame);
    if (next) setMoved(next);
  }

  // A step that is chosen elsewhere, such as in a list, comes into view.
  const [revealed, setRevealed] = useState<number>();
  if (fill && frame.width > 0 && revealed !== selected) {
    setRevealed(selected);
    reveal(selected);
  }

  return (
    <div
      ref={element}
      className={styles.canvas}
      style={
        fill
          ? undefined
          : {
              height: Math.min(
                graph.height * fit(graph, { width: frame.width || Infinity, height: Infinity }).zoom +
                  2 * margin,
                tallest,
              ),
            }
      }
      data-cuttable={onDisconnect !== undefined}
      onFocusCapture={({ target }) => {
        if (target.matches(`.${styles.node}:focus-visible`))
          reveal(Number(target.closest<HTMLElement>('[data-id]')?.dataset.id));
      }}
    >
      {frame.width > 0 && (
        <ReactFlow<StepNode, LinkEdge>
          nodes={nodes}
          edges={edges}
          nodeTypes={nodeTypes}
          edgeTypes={edgeTypes}
          viewport={viewport}
          // Following the `viewport` prop is reported as a move too, with a plain object for its event.
          onMove={(event, next) => event instanceof Event && setMoved(next)}
          minZoom={zoomLimits.least}
          maxZoom={zoomLimits.most}
          nodesDraggable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          nodesConnectable={onConnect !== undefined}
          deleteKeyCode={null}
          panActivationKeyCode={null}
          panOnScroll={fill}
          preventScrolling={fill}
          zoomOnScroll={false}
          zoomOnDoubleClick={false}
          onNodeClick={(_event, node) => onSelect?.(node.data.step.number)}
          onConnect={({ source, target }) => onConnect?.(Number(source), Number(target))}
          onEdgeClick={(_event, { data }) =>
            data?.link.isDependency && onDisconnect?.(data.link.from, data.link.to)
          }
        >
          <Panel position="top-right" className={styles.controls}>
            <IconButton
              size="sm"
              repeats
              icon={Minus}
              label={t('graph.zoomOut')}
              onClick={() => setMoved(zoomed(viewport, 0.8, frame))}
            />
            <IconButton
              size="sm"
              repeats
              icon={Plus}
              label={t('graph.zoomIn')}
              onClick={() => setMoved(zoomed(viewport, 1.25, frame))}
            />
            <IconButton
              size="sm"
              icon={Maximize}
              label={t('graph.fit')}
              onClick={() => setMoved(undefined)}
            />
          </Panel>
        </ReactFlow>
      )}
    </div>
  );
}
