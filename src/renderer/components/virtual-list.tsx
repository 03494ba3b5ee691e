import { useVirtualizer } from '@tanstack/react-virtual';
import {
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from 'react';
import { chordOf } from '../lib/shortcuts.ts';
import styles from './virtual-list.module.css';

interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  keyOf: (item: Item) => string;
  /** In pixels, as a first guess: rows are measured. */
  rowHeight: number;
  /** The row that the arrow keys are on. */
  activeKey: string | undefined;
  onActivate: (item: Item, by: 'pointer' | 'keyboard') => void;
  /** Enter, or a double click. */
  onOpen?: (item: Item) => void;
  /** With these two, Shift, Ctrl/Cmd, Space and Ctrl/Cmd+A mark several rows. */
  marked?: ReadonlySet<string>;
  onMark?: (keys: ReadonlySet<string>) => void;
  /** In place of marking the rows that are loaded, where there may be more. */
  onMarkAll?: () => void;
  /** Called when the last rows come into view, to fetch the next page. */
  onEndReached?: () => void;
  /** How many rows there are in all, if more than are loaded. */
  total?: number;
  /** For a screen's main list: the arrow keys work at once, unless the user is busy with another control. */
  takesFocus?: boolean;
  children: (item: Item) => ReactNode;
}

const moves: Record<string, number> = {
  arrowdown: 1,
  j: 1,
  arrowup: -1,
  k: -1,
  pagedown: 10,
  pageup: -10,
  end: Infinity,
  home: -Infinity,
};

/** One tab stop, whatever its length. It is a grid rather than a listbox, so that a row may hold buttons. */
export function VirtualList<Item>(props: VirtualListProps<Item>): ReactNode {
  const { label, items, keyOf, rowHeight, activeKey, onActivate, onOpen, marked, onMark, onEndReached } =
    props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const anchor = useRef<number>(undefined);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
    paddingStart: 6,
    paddingEnd: 6,
  });
  const rows = virtualizer.getVirtualItems();
  const active = items.findIndex((item) => keyOf(item) === activeKey);
  const isNearEnd = (rows.at(-1)?.index ?? -Infinity) >= items.length - 10;

  const reachEnd = useEffectEvent(() => onEndReached?.());
  useEffect(() => {
    if (isNearEnd) reachEnd();
  }, [isNearEnd, items.length]);

  useEffect(() => {
    if (active >= 0) virtualizer.scrollToIndex(active);
  }, [active, virtualizer]);

  useEffect(() => {
    const isIdle = document.activeElement?.matches('body, main') ?? true;
    if (props.takesFocus && isIdle) scroller.current?.focus({ focusVisible: false });
  }, [props.takesFocus]);

  function goTo(index: number, extend: boolean, by: 'pointer' | 'keyboard'): void {
    const item = items[index];
    if (item === undefined) return;
    if (extend && onMark) {
      const from = (anchor.current ??= Math.max(active, 0));
      onMark(new Set(items.slice(Math.min(from, index), Math.max(from, index) + 1).map(keyOf)));
      if (by === 'pointer') return;
    } else {
      anchor.current = undefined;
    }
    onActivate(item, by);
  }

  function toggle(key: string, base: Iterable<string> = marked ?? []): void {
    const keys = new Set(base);
    if (!keys.delete(key)) keys.add(key);
    onMark?.(keys);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const chord = chordOf(event.nativeEvent);
    const move = moves[chord.replace('shift+', '')];
    const item = items[active];
    if (move) goTo(Math.min(Math.max(active + move, 0), items.length - 1), event.shiftKey, 'keyboard');
    else if (chord === 'enter' && item !== undefined && onOpen) onOpen(item);
    else if (chord === ' ' && item !== undefined && onMark) toggle(keyOf(item));
    else if (chord === 'mod+a' && props.onMarkAll) props.onMarkAll();
    else if (chord === 'mod+a' && onMark) onMark(new Set(items.map(keyOf)));
    else if (chord === 'escape' && marked?.size) onMark?.(new Set());
    else return;
    event.preventDefault();
  }

  function onClick(event: MouseEvent, item: Item, index: number): void {
    if (!isOnRow(event)) return;
    if (onMark && (event.metaKey || event.ctrlKey)) {
      // The row that is open looks chosen already, so it joins the first one that is marked.
      return toggle(keyOf(item), marked?.size || active < 0 || active === index ? marked : [activeKey ?? '']);
    }
    if (marked?.size && !event.shiftKey) onMark?.(new Set());
    goTo(index, event.shiftKey, 'pointer');
  }

  return (
    <div
      ref={scroller}
      className={styles.list}
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-rowcount={props.total ?? items.length}
      aria-multiselectable={onMark !== undefined}
      aria-activedescendant={rows.some((row) => row.index === active) ? `${id}-${active}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div role="rowgroup" style={{ height: virtualizer.getTotalSize() }}>
        {rows.map(({ index, start }) => {
          const item = items[index];
          if (item === undefined) return null;
          const isMarked = marked?.has(keyOf(item)) ?? false;
          return (
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events -- the grid takes the keys for its rows
            <div
              key={keyOf(item)}
              ref={virtualizer.measureElement}
              id={`${id}-${index}`}
              className={styles.row}
              style={{ translate: `0 ${start}px` }}
              role="row"
              aria-rowindex={index + 1}
              aria-selected={marked?.size ? isMarked : index === active}
              data-index={index}
              data-active={index === active}
              data-marked={isMarked}
              onClick={(event) => onClick(event, item, index)}
              onDoubleClick={(event) => isOnRow(event) && onOpen?.(item)}
            >
              <div role="gridcell">{props.children(item)}</div>
            </div>
          );
        })}
      </div>
    </div>
  );
}

/** False for a control in the row, and for a menu of the row, whose events React passes up through its portal. */
function isOnRow({ target, currentTarget }: MouseEvent): boolean {
  return (
    target instanceof Element && currentTarget.contains(target) && !target.closest('button, a, input, label')
  );
}
