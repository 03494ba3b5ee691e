import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { TextRange } from '../../../main/reading/places.ts';
import { api } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { Callout } from '../status.tsx';
import { ScanBadge } from './place-control.tsx';
import { Scroller, type Goal } from './scroller.tsx';
import { indexAt, whileShown, type Outline } from './use-document.ts';
import styles from './viewer.module.css';

export interface ViewProps {
  outline: Outline;
  goal: Goal;
  /** The source or the match that the reader is on. */
  mark: TextRange | undefined;
  onReach: (offset: number) => void;
}

const lineHeight = 19;

function withMarks(
  text: string,
  block: TextRange,
  mark: TextRange | undefined,
  matches: TextRange[],
): ReactNode[] {
  const touches = (one: TextRange, other: TextRange): boolean =>
    one.start < other.end && one.end > other.start;
  const others = matches.filter((match) => touches(match, block) && !(mark && touches(match, mark)));
  const ranges =
    mark && touches(mark, block) ? [mark, ...others].sort((left, right) => left.start - right.start) : others;
  let done = 0;
  const pieces = ranges.flatMap((range) => {
    const start = Math.max(0, range.start - block.start);
    const before = text.slice(done, start);
    done = range.end - block.start;
    return [
      before,
      <mark
        key={start}
        data-current={range === mark}
        data-goal={(range === mark && range.start >= block.start) || undefined}
      >
        {text.slice(start, done)}
      </mark>,
    ];
  });
  return [...pieces, text.slice(done)];
}

function Block({
  outline,
  block,
  mark,
  matches,
}: Pick<ViewProps, 'outline' | 'mark'> & {
  block: Outline['blocks'][number];
  matches: TextRange[];
}): ReactNode {
  const { start, end, lines } = block;
  const { data: text, error } = useQuery(
    api.viewer.text.queryOptions({ input: { id: outline.id, start, end }, ...whileShown }),
  );
  const place = outline.places[indexAt(outline.places, start)];
  if (error) return <Callout tone="danger">{errorText(error)}</Callout>;
  if (text === undefined) return <div style={{ height: lines * lineHeight }} data-loading />;
  return (
    <div className={styles.block} data-laid-out={place?.kind === 'page'}>
      {place?.start === start && <ScanBadge place={place} />}
      {withMarks(text, block, mark, matches)}
    </div>
  );
}

/** Exactly what the model is given. */
export function TextView({
  outline,
  goal,
  mark,
  matches,
  onReach,
}: ViewProps & { matches: TextRange[] }): ReactNode {
  const { t } = useTranslation('viewer');
  const { blocks } = outline;
  return (
    <Scroller
      label={t('text')}
      count={blocks.length}
      heightOf={(index) => (blocks[index]?.lines ?? 1) * lineHeight}
      goal={goal}
      goalIndex={indexAt(blocks, goal.start)}
      onReach={(index) => onReach(blocks[index]?.start ?? 0)}
    >
      {(index) =>
        blocks[index] && <Block outline={outline} block={blocks[index]} mark={mark} matches={matches} />
      }
    </Scroller>
  );
}
