import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, type ReactNode } from 'react';
import type { TextRange } from '../../../main/reading/places.ts';
import styles from './viewer.module.css';

/** Where the reader asked to be. Each new object is gone to once. */
export interface Goal extends TextRange {
  isMarked: boolean;
}

interface ScrollerProps {
  label: string;
  count: number;
  /** In pixels, as a first guess: items are measured. */
  heightOf: (index: number) => number;
  goal: Goal;
  /** The item that holds the goal. The element in it that has `data-goal` is centred as soon as it appears. */
  goalIndex: number;
  /** The user has scrolled to this item. */
  onReach: (index: number) => void;
  children: (index: number) => ReactNode;
}

const userMoves = ['wheel', 'pointerdown', 'keydown'];

/** Blocks of text or pages, of which only those in view exist. */
export function Scroller({
  label,
  count,
  heightOf,
  goal,
  goalIndex,
  onReach,
  children,
}: ScrollerProps): ReactNode {
  const box = useRef<HTMLElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const isLed = useRef(true);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => box.current,
    estimateSize: heightOf,
    overscan: 1,
    paddingEnd: 24,
  });

  // Items change their height as they load, so the goal is held in view until the user takes over.
  const holdGoal = useEffectEvent(() => {
    const scroller = box.current;
    if (!scroller || !isLed.current) return;
    const frame = scroller.getBoundingClientRect();
    const mark = goal.isMarked && scroller.querySelector('[data-goal]')?.getBoundingClientRect();
    if (mark) {
      scroller.scrollTop += mark.top - frame.top - frame.height / 3;
      if (mark.left < frame.left || mark.right > frame.right)
        scroller.scrollLeft += mark.left - frame.left - frame.width / 4;
    } else scroller.scrollTop = virtualizer.measurementsCache[goalIndex]?.start ?? 0;
  });

  useLayoutEffect(() => {
    isLed.current = true;
    holdGoal();
  }, [goal]);

  useEffect(() => {
    if (!box.current || !list.current) return undefined;
    const shown = new AbortController();
    for (const move of userMoves)
      box.current.addEventListener(move, () => (isLed.current = false), {
        signal: shown.signal,
        passive: true,
      });
    const changes = new MutationObserver(() => holdGoal());
    changes.observe(list.current, {
      subtree: true,
      childList: true,
      attributeFilter: ['style', 'data-goal'],
    });
    return () => {
      shown.abort();
      changes.disconnect();
    };
  }, []);

  return (
    <section
      ref={box}
      className={styles.scroller}
      aria-label={label}
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, clientHeight } }) => {
        const item = virtualizer.getVirtualItemForOffset(scrollTop + clientHeight / 3);
        if (item && !isLed.current) onReach(item.index);
      }}
    >
      <div ref={list} style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          <div key={index} ref={virtualizer.measureElement} data-index={index} style={{ top: start }}>
            {children(index)}
          </div>
        ))}
      </div>
    </section>
  );
}
