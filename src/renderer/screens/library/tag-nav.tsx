import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Ban, Ellipsis, Hash, ListFilter, ListPlus, Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Outputs } from '../../api/client.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { showDialog } from '../../components/dialog.tsx';
import { Disclosure } from '../../components/disclosure.tsx';
import { ContextMenu, Menu, type MenuEntry } from '../../components/menu.tsx';
import { navigate } from '../../lib/route.ts';
import { NavLink } from '../../shell/nav-link.tsx';
import { filterInput, filterPath, hasTag, useFilter, withTag, type LibraryFilter } from './filter.ts';
import { deleteTag, RenameTagDialog } from './tag-management.tsx';
import styles from './tag-nav.module.css';
import { TagPicker } from './tag-picker.tsx';
import { useLivingTags } from './use-living-tags.ts';

type Tag = Outputs['chains']['tags']['list'][number];

const pageSize = 30;

/** A click leads to what the count promises: it narrows the filter, or starts afresh from a tag that has nothing in it. */
function afterClick(filter: LibraryFilter, { tag, count }: Tag): LibraryFilter {
  if (hasTag([...filter.tags, ...filter.excluded], tag)) return withTag(filter, tag, null);
  return count > 0
    ? withTag(filter, tag, 'tags')
    : { ...filter, search: '', tags: [tag], excluded: [], favourites: false };
}

function TagLink({ entry, filter }: { entry: Tag; filter: LibraryFilter }): ReactNode {
  const { t } = useTranslation('library');
  const { tag, value, count } = entry;
  const isExcluded = hasTag(filter.excluded, tag);
  const go = (to: LibraryFilter) => () => navigate(filterPath(to));
  const entries: MenuEntry[] = [
    { label: t('tags.only'), icon: ListFilter, run: go({ ...filter, tags: [tag], excluded: [] }) },
    {
      label: t('tags.orThis'),
      icon: ListPlus,
      disabled: filter.tags.length === 0,
      run: go({ ...withTag(filter, tag, 'tags'), match: 'any' }),
    },
    { label: t('tags.exclude'), icon: Ban, disabled: isExcluded, run: go(withTag(filter, tag, 'excluded')) },
    'separator',
    {
      label: t('tags.renameOrMerge'),
      icon: Pencil,
      run: () => showDialog((close) => <RenameTagDialog tag={tag} onClose={close} />),
    },
    { label: t('tags.delete'), icon: Trash2, danger: true, run: () => deleteTag(tag) },
  ];
  return (
    <ContextMenu entries={entries}>
      <div className={styles.tag} data-empty={count === 0} data-excluded={isExcluded}>
        <NavLink
          href={filterPath(afterClick(filter, entry))}
          icon={isExcluded ? Ban : Hash}
          label={value}
          count={count}
          current={hasTag(filter.tags, tag)}
        />
        <Menu entries={entries} align="start">
          <Button variant="ghost" size="sm" icon={Ellipsis} aria-label={t('tags.actions', { tag })} />
        </Menu>
      </div>
    </ContextMenu>
  );
}

function FirstOf<Entry>({
  entries,
  children,
}: {
  entries: Entry[];
  children: (entry: Entry) => ReactNode;
}): ReactNode {
  const { t } = useTranslation();
  const [shown, setShown] = useState(pageSize);
  return (
    <>
      {entries.slice(0, shown).map(children)}
      {entries.length > shown && (
        <Button variant="ghost" size="sm" onClick={() => setShown(shown * 2)}>
          {t('showMore', { count: Math.min(entries.length - shown, shown) })}
        </Button>
      )}
    </>
  );
}

/** Every tag, in a steady order, with counts that follow the filter. */
export function TagNav(): ReactNode {
  const { t } = useTranslation('library');
  const filter = useFilter();
  // Under "any", another tag widens the list, so the chosen ones must not limit the counts.
  const counted = filterInput(filter.match === 'any' ? { ...filter, tags: [] } : filter);
  const { data: all = [] } = useQuery(api.chains.tags.list.queryOptions({ input: {} }));
  const { data: within = all } = useQuery(
    api.chains.tags.list.queryOptions({ input: counted, placeholderData: keepPreviousData }),
  );
  useLivingTags();
  if (all.length === 0) return null;

  const counts = new Map(within.map(({ key, count }) => [key, count]));
  const groups = Map.groupBy(
    all.map((tag) => ({ ...tag, count: counts.get(tag.key) ?? 0 })),
    (tag) => tag.group,
  );
  // Where not all tags fit, those that matter under this filter must not be the ones left out.
  const chosen = [...filter.tags, ...filter.excluded];
  const rank = ({ tag, count }: Tag): number => (hasTag(chosen, tag) ? 0 : 1 + Number(count === 0));
  const links = (tags: Tag[] = []): ReactNode => (
    <FirstOf
      entries={tags.length > pageSize ? tags.toSorted((left, right) => rank(left) - rank(right)) : tags}
    >
      {(tag) => <TagLink key={tag.key} entry={tag} filter={filter} />}
    </FirstOf>
  );

  return (
    <section className={styles.tags} aria-label={t('tags.title')}>
      <header>
        <h2>{t('tags.title')}</h2>
        <TagPicker
          label={t('tags.find')}
          checked={filter.tags}
          onPick={(tag) =>
            navigate(filterPath(withTag(filter, tag, hasTag(filter.tags, tag) ? null : 'tags')))
          }
        >
          <IconButton size="sm" icon={ListFilter} label={t('tags.find')} />
        </TagPicker>
      </header>
      {links(groups.get(null))}
      <FirstOf entries={[...groups].filter(([group]) => group !== null)}>
        {([group, tags]) => (
          <div key={group} className={styles.group}>
            <Disclosure title={group} defaultOpen={tags.some(({ tag }) => hasTag(filter.tags, tag))}>
              {links(tags)}
            </Disclosure>
          </div>
        )}
      </FirstOf>
    </section>
  );
}
