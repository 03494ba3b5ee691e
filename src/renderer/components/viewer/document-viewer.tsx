import { FileX, ZoomIn, ZoomOut } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { TextRange } from '../../../main/reading/places.ts';
import { useFormat } from '../../lib/format.ts';
import { Button, IconButton } from '../button.tsx';
import { Segmented } from '../field.tsx';
import { EmptyState, Loaded } from '../states.tsx';
import { Callout } from '../status.tsx';
import { PageView } from './page-view.tsx';
import { PlaceControl } from './place-control.tsx';
import type { Goal } from './scroller.tsx';
import { Search } from './search.tsx';
import { TextView } from './text-view.tsx';
import { indexAt, useDocument, type Outline, type Place, type ViewerSource } from './use-document.ts';
import styles from './viewer.module.css';

const zoomStep = 1.25;
const wholePicture: Place[] = [{ kind: 'page', start: 0, end: 0 }];

interface Position {
  /** The range that was last asked for from outside. */
  asked: string;
  goal: Goal;
  offset: number;
  mark?: TextRange;
}

const markAt = (mark: TextRange): Omit<Position, 'asked'> => ({
  goal: { ...mark, isMarked: true },
  offset: mark.start,
  mark,
});
const startAt = (offset: number): Omit<Position, 'asked'> => ({
  goal: { start: offset, end: offset, isMarked: false },
  offset,
});

interface OpenDocumentProps {
  outline: Outline;
  range?: TextRange;
  /** Goes above the text, and not above the printed pages. */
  aboutText: ReactNode;
  prefersText: boolean;
  onPrefersText: (prefersText: boolean) => void;
}

function OpenDocument({
  outline,
  range,
  aboutText,
  prefersText,
  onPrefersText,
}: OpenDocumentProps): ReactNode {
  const { t } = useTranslation('viewer');
  const { id, kind, places, blocks } = outline;
  const pages = useMemo(
    () => (kind === 'image' ? wholePicture : places.filter((place) => place.kind === 'page')),
    [kind, places],
  );
  const asked = `${range?.start} ${range?.end}`;
  const [position, setPosition] = useState<Position>({ asked, ...(range ? markAt(range) : startAt(0)) });
  const [matches, setMatches] = useState<TextRange[]>([]);
  const [zoom, setZoom] = useState(1);
  const move = (to: Partial<Position>): void => setPosition((from) => ({ ...from, ...to }));
  if (position.asked !== asked) move({ asked, mark: undefined, ...(range && markAt(range)) });

  const { goal, offset, mark } = position;
  // A mail has pages only within its attachments.
  const hasPageAt = (at: number): boolean => kind === 'image' || places[indexAt(places, at)]?.kind === 'page';
  const showsPages = !prefersText && hasPageAt(goal.start);
  const here = (): Partial<Position> =>
    mark && indexAt(places, mark.start) === indexAt(places, offset) ? markAt(mark) : startAt(offset);

  function chooseView(view: 'pages' | 'text'): void {
    onPrefersText(view === 'text');
    move(
      view === 'pages' && !hasPageAt(offset) ? startAt(pages[indexAt(pages, offset)]?.start ?? 0) : here(),
    );
  }

  function zoomBy(factor: number): void {
    setZoom(Math.min(4, Math.max(0.4, zoom * factor)));
    move(here());
  }

  if (blocks.length === 0 && kind !== 'image')
    return (
      <>
        {aboutText}
        <EmptyState icon={FileX} title={t('empty')} />
      </>
    );
  const view = { outline, goal, mark, onReach: (reached: number) => move({ offset: reached }) };
  return (
    <>
      <div className={styles.bar}>
        {kind !== 'image' && (
          <>
            {pages.length > 0 && (
              <Segmented
                label={t('view')}
                value={showsPages ? 'pages' : 'text'}
                options={[
                  { value: 'pages', label: t('pages') },
                  { value: 'text', label: t('text') },
                ]}
                onChange={chooseView}
              />
            )}
            <PlaceControl places={places} offset={offset} onGo={({ start }) => move(startAt(start))} />
          </>
        )}
        {showsPages && (
          <span>
            <IconButton
              size="sm"
              icon={ZoomOut}
              repeats
              label={t('zoomOut')}
              onClick={() => zoomBy(1 / zoomStep)}
            />
            <IconButton
              size="sm"
              icon={ZoomIn}
              repeats
              label={t('zoomIn')}
              onClick={() => zoomBy(zoomStep)}
            />
          </span>
        )}
        {kind !== 'image' && (
          <Search
            id={id}
            offset={offset}
            mark={mark}
            onMatches={(found) => {
              setMatches(found);
              if (mark && matches.includes(mark)) move(range ? markAt(range) : { mark: undefined });
            }}
            onGo={(match) => move(markAt(match))}
          />
        )}
      </div>
      {!showsPages && aboutText}
      {showsPages ? (
        <PageView {...view} pages={pages} zoom={zoom} />
      ) : (
        <TextView {...view} matches={matches} />
      )}
    </>
  );
}

interface DocumentViewerProps {
  source: ViewerSource;
  /** Of the document's text: it is scrolled to and marked, on the printed page too. */
  range?: TextRange;
  footer?: (outline: Outline | undefined, isRefused: boolean) => ReactNode;
}

/** A document's pages and the text that the model gets, with search. It fills its box, which must have a height. */
export function DocumentViewer({ source, range, footer }: DocumentViewerProps): ReactNode {
  const { t } = useTranslation('viewer');
  const format = useFormat();
  // A new source or range counts in the text as it is read today.
  const subject = 'run' in source && `${source.run} ${source.name} ${range?.start}`;
  const [givenFor, setGivenFor] = useState<typeof subject>();
  const asGiven = givenFor === subject;
  const document = useDocument(asGiven ? { ...source, asGiven } : source);
  const { warnings = [], isReadAnew } = document.data ?? {};
  const [prefersText, setPrefersText] = useState(false);
  const aboutText = (isReadAnew || asGiven) && (
    <div className={styles.notes}>
      <Callout
        actions={
          <Button size="sm" onClick={() => setGivenFor(asGiven ? undefined : subject)}>
            {t(asGiven ? 'showReadAnew' : 'showGiven')}
          </Button>
        }
      >
        {t(asGiven ? 'given' : 'readAnew')}
      </Callout>
    </div>
  );
  return (
    <div className={styles.viewer}>
      {warnings.length > 0 && (
        <div className={styles.notes} tabIndex={0}>
          <Callout tone="warning">
            {warnings.map((warning, index) => (
              <p key={index}>{format.note(warning)}</p>
            ))}
          </Callout>
        </div>
      )}
      <Loaded query={document}>
        {(outline) => (
          <OpenDocument
            key={outline.id}
            outline={outline}
            range={asGiven ? undefined : range}
            aboutText={aboutText}
            prefersText={prefersText}
            onPrefersText={setPrefersText}
          />
        )}
      </Loaded>
      {footer?.(document.data, document.error !== null)}
    </div>
  );
}
