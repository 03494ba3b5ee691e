import { skipToken, useQuery } from '@tanstack/react-query';
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Outputs } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { Callout } from '../status.tsx';
import { pageDrawer, type DrawPage } from './draw-page.ts';
import { ScanBadge } from './place-control.tsx';
import { Scroller } from './scroller.tsx';
import type { ViewProps } from './text-view.tsx';
import { indexAt, whileShown, type Place } from './use-document.ts';
import styles from './viewer.module.css';

type MarkedPage = Outputs['viewer']['rectangles'][number];

const a4 = 210 / 297;
const margin = 20;
const widestFit = 1000;
/** Pages that are only scrolled past, and widths that a drag only passes through, are not drawn. */
const restMilliseconds = 60;

const percent = (fraction: number): string => `${fraction * 100}%`;

interface PageProps {
  place: Place;
  width: number;
  draw: DrawPage;
  marked: MarkedPage[];
}

function Page({ place, width, draw, marked }: PageProps): ReactNode {
  const { t } = useTranslation('viewer');
  const paper = useRef<HTMLDivElement>(null);
  const [{ shape, error }, setDrawn] = useState<{ shape?: number; error?: unknown }>({});
  const own = marked.find(({ page, attachment }) => page === place.page && attachment === place.attachment);

  useEffect(() => {
    const shown = new AbortController();
    async function show(): Promise<void> {
      const { layers, ...drawn } = await draw(place, width, shown.signal);
      if (shown.signal.aborted) return;
      paper.current?.replaceChildren(...layers);
      setDrawn(drawn);
    }
    function fail(cause: unknown): void {
      if (!shown.signal.aborted) setDrawn({ error: cause });
    }
    const timer = setTimeout(() => void show().catch(fail), restMilliseconds);
    return () => {
      clearTimeout(timer);
      shown.abort();
    };
  }, [draw, place, width]);

  const caption = place.page && [place.attachment, `${t('page')} ${place.page}`].filter(Boolean).join(' · ');
  return (
    <figure
      className={styles.page}
      style={{ width }}
      aria-label={caption || undefined}
      data-loading={(!shape && !error) || undefined}
    >
      <figcaption>
        {caption} <ScanBadge place={place} />
      </figcaption>
      {error !== undefined && (
        <Callout tone="danger" title={t('notDrawn')}>
          {errorText(error)}
        </Callout>
      )}
      <div className={styles.sheet} style={{ aspectRatio: shape ?? a4 }}>
        <div ref={paper} className={styles.paper} />
        {own?.rectangles.map((box, index) => (
          <mark
            key={index}
            data-goal={(index === 0 && own === marked[0]) || undefined}
            style={{
              left: percent(box.left),
              top: percent(box.top),
              width: percent(box.width),
              height: percent(box.height),
            }}
          />
        ))}
      </div>
    </figure>
  );
}

/** The pages as they are printed. */
export function PageView({
  outline: { id },
  pages,
  zoom,
  goal,
  mark,
  onReach,
}: ViewProps & { pages: Place[]; zoom: number }): ReactNode {
  const { t } = useTranslation('viewer');
  const box = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(0);
  const [{ draw, close }] = useState(() => pageDrawer(id));
  const input = mark ? { id, start: mark.start, end: mark.end } : skipToken;
  const { data: marked, isError } = useQuery(api.viewer.rectangles.queryOptions({ input, ...whileShown }));

  useEffect(() => close, [close]);

  useLayoutEffect(() => {
    const sizes = new ResizeObserver(([entry]) => setRoom(entry?.contentRect.width ?? 0));
    if (box.current) sizes.observe(box.current);
    return () => sizes.disconnect();
  }, []);

  const width = Math.floor(Math.min(room - 2 * margin, widestFit) * zoom);
  return (
    <div ref={box} className={styles.pages}>
      {width > 0 && (
        <Scroller
          label={t('pages')}
          count={pages.length}
          heightOf={() => width / a4 + 2 * margin}
          goal={goal}
          goalIndex={indexAt(pages, goal.start)}
          onReach={(index) => onReach(pages[index]?.start ?? 0)}
        >
          {(index) =>
            pages[index] && <Page place={pages[index]} width={width} draw={draw} marked={marked ?? []} />
          }
        </Scroller>
      )}
      {(marked?.length === 0 || isError) && <output className={styles.remark}>{t('notMarked')}</output>}
    </div>
  );
}
