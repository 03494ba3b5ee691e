import { createContext, use, useEffect, useMemo, useRef, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { treeOf } from '../../../../main/text/structured.ts';
import { MarkView, type MarkProps } from '../../../components/markdown/mark.tsx';
import { Markdown } from '../../../components/markdown/markdown.tsx';
import { withMarks } from '../../../components/markdown/marks.ts';
import { withQuery } from '../../../lib/route.ts';
import type { RunDetail } from '../use-run.ts';
import styles from './answer.module.css';
import { openClaim, placeOfClaim, useOpenPlace, verdictOn, type CheckedText, type Claim } from './claims.ts';
import { Fields } from './fields.tsx';
import { usePlaceWords } from './place-words.ts';

const Shown = createContext<{ claims: readonly Claim[]; files: RunDetail['files']; open?: number }>({
  claims: [],
  files: [],
});

function ClaimMark({ mark, children }: MarkProps): ReactNode {
  const { t } = useTranslation('answer');
  const { claims, files, open } = use(Shown);
  const placeOf = usePlaceWords(files);
  const element = useRef<HTMLAnchorElement>(null);
  const isOpen = mark === open;
  useEffect(() => {
    if (isOpen) element.current?.scrollIntoView({ block: 'nearest' });
  }, [isOpen]);
  const claim = claims[mark - (claims[0]?.mark ?? 0)];
  if (!claim) return children;
  const [best] = claim.lookalikes ?? claim.sources;
  return (
    <a
      ref={element}
      className={styles.mark}
      href={withQuery(placeOfClaim(mark))}
      title={t(`mark.${verdictOn(claim)}`, { place: best && placeOf(best) })}
      data-opens-panel={isOpen}
      data-state={claim.state}
      aria-current={isOpen || undefined}
      // A long answer has hundreds, so Tab passes them by, and they have keys of their own.
      tabIndex={isOpen ? 0 : -1}
      draggable={false}
      onClick={(event) => {
        event.preventDefault();
        openClaim(claim);
      }}
    >
      {children}
    </a>
  );
}

const none: Claim[] = [];

/** An answer or a reply, as Markdown or as fields and tables, with each value that was looked for marked. */
export function MarkedText({
  checked: { text, claims = none },
  files,
}: {
  checked: CheckedText;
  files: RunDetail['files'];
}): ReactNode {
  const open = useOpenPlace().mark;
  const tree = useMemo(() => treeOf(text), [text]);
  return (
    <div className={styles.prose}>
      <Shown value={{ claims, files, open }}>
        <MarkView value={ClaimMark}>
          {tree ? (
            <Fields node={tree} json={text} claims={claims} open={claims.find(({ mark }) => mark === open)} />
          ) : (
            <Markdown text={withMarks(text, claims)} reveal={open} />
          )}
        </MarkView>
      </Shown>
    </div>
  );
}
