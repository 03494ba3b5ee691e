import { useStore } from '@nanostores/react';
import type { ReactNode } from 'react';
import { DraftForm } from './draft-form.tsx';
import { work } from './drafting.ts';
import { Review } from './review.tsx';

export function DraftScreen(): ReactNode {
  const current = useStore(work);
  return current.draft ? <Review {...current} draft={current.draft} /> : <DraftForm {...current} />;
}
