import { useEffect, useRef, type ReactNode } from 'react';
import type { TextRange } from '../../../../main/reading/places.ts';
import { DocumentViewer } from '../../../components/viewer/document-viewer.tsx';
import type { RunDetail } from '../use-run.ts';
import styles from './source-panel.module.css';

/** So much of a long text is shown on each side of the range. */
const reach = 20_000;

function Highlighted({
  text,
  range: { start, end } = { start: 0, end: 0 },
}: {
  text: string;
  range?: TextRange;
}): ReactNode {
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    element.current?.scrollIntoView({ block: 'center' });
  }, [start]);
  return (
    <p className={styles.task} tabIndex={0}>
      {start > reach && '…'}
      {text.slice(Math.max(0, start - reach), start)}
      <mark ref={element}>{text.slice(start, end)}</mark>
      {text.slice(end, end + reach)}
      {text.length > end + reach && '…'}
    </p>
  );
}

/** A file of the run, or with no `file` its task. */
export function SourceView({
  detail,
  file,
  range,
}: {
  detail: RunDetail;
  file: string | null;
  range?: TextRange;
}): ReactNode {
  return file === null ? (
    <Highlighted text={detail.task} range={range} />
  ) : (
    <DocumentViewer source={{ run: detail.id, name: file }} range={range} />
  );
}
