import type { ReactNode } from 'react';
import { dataOf, resultOf, type PassProps } from '../screens/run/step/props.ts';
import { Readable, Structure } from '../screens/run/step/readable.tsx';

/** The data if it has a shape, and otherwise the text. */
export function DataResult({ execution }: PassProps): ReactNode {
  const data = dataOf(execution);
  return data !== null && typeof data === 'object' ? (
    <Structure value={data} />
  ) : (
    <Readable text={resultOf(execution)} />
  );
}

export function TextResult({ execution }: PassProps): ReactNode {
  return <Readable text={resultOf(execution)} />;
}
