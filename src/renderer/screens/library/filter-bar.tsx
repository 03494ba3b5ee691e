import { ArrowDownWideNarrow, Search } from 'lucide-react';
import { useRef, type KeyboardEvent, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { TagChip } from '../../components/badge.tsx';
import { IconButton } from '../../components/button.tsx';
import { SearchField, Segmented } from '../../components/field.tsx';
import { Row, Toolbar } from '../../components/layout.tsx';
import { Menu } from '../../components/menu.tsx';
import { useCommands } from '../../lib/commands.ts';
import { navigate } from '../../lib/route.ts';
import { filterPath, orders, withTag, type LibraryFilter } from './filter.ts';
import styles from './library.module.css';

interface FilterBarProps {
  filter: LibraryFilter;
  /** The user has finished typing, and wants the list. */
  onLeave: () => void;
}

export function FilterBar({ filter, onLeave }: FilterBarProps): ReactNode {
  const { t } = useTranslation('library');
  const field = useRef<HTMLInputElement>(null);
  const adjust = (changes: Partial<LibraryFilter>): void =>
    navigate(filterPath({ ...filter, ...changes }), { replace: true });
  const chips = [...filter.tags, ...filter.excluded];
  useCommands(
    t('title'),
    [{ label: t('search'), icon: Search, shortcut: '/', run: () => field.current?.select() }],
    { global: true },
  );

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
    if (event.metaKey || event.ctrlKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    onLeave();
  }

  return (
    <>
      <Toolbar>
        <SearchField
          ref={field}
          label={t('search')}
          value={filter.search}
          onChange={(search) => adjust({ search })}
          onKeyDown={onKeyDown}
        />
        <Menu
          entries={orders.map((sort) => ({
            label: t(`sort.${sort}`),
            checked: sort === filter.sort,
            run: () => adjust({ sort }),
          }))}
        >
          <IconButton
            icon={ArrowDownWideNarrow}
            label={t('sort.label', { order: t(`sort.${filter.sort}`) })}
          />
        </Menu>
      </Toolbar>
      {chips.length > 0 && (
        <Row gap={1} className={styles.chips}>
          {chips.map((tag, index) => (
            <TagChip
              key={tag}
              tag={tag}
              excluded={index >= filter.tags.length}
              onRemove={() => navigate(filterPath(withTag(filter, tag, null)))}
            />
          ))}
          {filter.tags.length > 1 && (
            <Segmented
              label={t('match.label')}
              value={filter.match}
              options={(['all', 'any'] as const).map((value) => ({ value, label: t(`match.${value}`) }))}
              onChange={(match) => adjust({ match })}
            />
          )}
        </Row>
      )}
    </>
  );
}
