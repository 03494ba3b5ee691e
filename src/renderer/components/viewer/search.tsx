import { useQuery } from '@tanstack/react-query';
import { ChevronDown, ChevronUp } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useDebounce } from 'use-debounce';
import type { TextRange } from '../../../main/reading/places.ts';
import { api } from '../../api/client.ts';
import { IconButton } from '../button.tsx';
import { SearchField } from '../field.tsx';
import { whileShown } from './use-document.ts';
import styles from './viewer.module.css';

interface SearchProps {
  id: string;
  /** A new search goes to its first match from here on. */
  offset: number;
  mark: TextRange | undefined;
  onMatches: (matches: TextRange[]) => void;
  onGo: (match: TextRange) => void;
}

export function Search({ id, offset, mark, onMatches, onGo }: SearchProps): ReactNode {
  const { t } = useTranslation('viewer');
  const [typed, setTyped] = useState('');
  const [query, { flush }] = useDebounce(typed.trim(), 200);
  const { data: found } = useQuery(api.viewer.search.queryOptions({ input: { id, query }, ...whileShown }));
  const matches = found?.matches ?? [];
  const current = mark ? matches.indexOf(mark) : -1;
  const nearest = Math.max(
    0,
    matches.findIndex(({ start }) => start >= offset),
  );

  function step(by: number): void {
    const match = matches.at(current < 0 ? nearest : (current + by) % matches.length);
    if (match) onGo(match);
  }

  const show = useEffectEvent(() => {
    onMatches(matches);
    step(0);
  });
  useEffect(() => show(), [found]);

  return (
    <div className={styles.search}>
      <SearchField
        label={t('find')}
        placeholder={t('findShort')}
        value={typed}
        onChange={setTyped}
        onKeyDown={(event) => {
          // The first Esc clears the field, and the second gives the keys back to the screen.
          if (event.key === 'Escape' && !typed) event.currentTarget.blur();
          if (event.key !== 'Enter') return;
          if (typed.trim() === query) step(event.shiftKey ? -1 : 1);
          else flush();
        }}
      />
      <output>
        {query &&
          found &&
          (matches.length === 0
            ? t('noMatches')
            : t(found.hasMore ? 'matchOfMany' : 'match', { number: current + 1, all: matches.length }))}
      </output>
      {matches.length > 0 && (
        <>
          <IconButton size="sm" icon={ChevronUp} repeats label={t('previous')} onClick={() => step(-1)} />
          <IconButton size="sm" icon={ChevronDown} repeats label={t('next')} onClick={() => step(1)} />
        </>
      )}
    </div>
  );
}
