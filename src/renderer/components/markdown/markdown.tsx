import {
  lazy,
  memo,
  Suspense,
  useDeferredValue,
  useEffect,
  useMemo,
  useRef,
  useState,
  type ReactNode,
} from 'react';
import { ErrorBoundary } from '../states.tsx';
import { splitMarkdown } from './chunks.ts';
import { openingOf, withoutMarks } from './marks.ts';
import styles from './markdown.module.css';

const Formatted = lazy(async () => ({ default: (await import('./formatted.tsx')).Formatted }));

/** Plain text until it first comes near the screen, so that only what is read is parsed. */
const Chunk = memo(function Chunk({ text, eager }: { text: string; eager: boolean }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [seen, setSeen] = useState(eager);
  useEffect(() => {
    if (seen || !element.current) return undefined;
    const observer = new IntersectionObserver((entries) =>
      setSeen(entries.some((entry) => entry.isIntersecting)),
    );
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [seen]);

  const plain = <p className={styles.plain}>{withoutMarks(text)}</p>;
  return (
    <div ref={element} className={eager ? undefined : styles.later}>
      {seen || eager ? (
        <ErrorBoundary fallback={plain}>
          <Suspense fallback={plain}>
            <Formatted text={text} />
          </Suspense>
        </ErrorBoundary>
      ) : (
        plain
      )}
    </div>
  );
});

interface MarkdownProps {
  text: string;
  compact?: boolean;
  /** A mark that must be drawn, however far down it is. */
  reveal?: number;
}

/** A model's text, of any length, finished or streaming. It can run no script and load nothing. */
export function Markdown({ text, compact, reveal }: MarkdownProps): ReactNode {
  const shown = useDeferredValue(text);
  const chunks = useMemo(() => splitMarkdown(shown), [shown]);
  return (
    <div className={styles.markdown} data-compact={compact}>
      {chunks.map((chunk, index) => (
        <Chunk
          key={index}
          text={chunk}
          eager={index === 0 || (reveal !== undefined && chunk.includes(openingOf(reveal)))}
        />
      ))}
    </div>
  );
}
