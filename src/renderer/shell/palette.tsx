import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { clsx } from 'clsx';
import { Command as Cmdk } from 'cmdk';
import { Hash, History, Search, Workflow } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../api/client.ts';
import { Keys } from '../components/badge.tsx';
import { Modal, showDialog } from '../components/dialog.tsx';
import overlay from '../components/overlay.module.css';
import { useCommandGroups, type Command } from '../lib/commands.ts';
import { matches } from '../../main/text/fold.ts';
import { useFormat } from '../lib/format.ts';
import { navigate, paths } from '../lib/route.ts';
import styles from './shell.module.css';

export function openPalette(): void {
  showDialog((close) => <Palette onClose={close} />);
}

type Group = { heading: string; commands: (Command & { detail?: string })[] };

/**
 * Actions first, since they match at once: Enter must not land on something else because chains have just arrived.
 * Those that delete come last of all, once the rest is there, so Enter reaches one only if nothing else matches.
 */
function useMatches(search: string): Group[] {
  const { t } = useTranslation();
  const format = useFormat();
  const isSearching = search.trim() !== '';
  const actions = new Map<string, Command[]>();
  const deleting: Group[] = [];
  for (const { heading, commands } of useCommandGroups()) {
    const found = commands.filter(({ label, run }) => run !== openPalette && matches(label, search));
    actions.set(heading, [...(actions.get(heading) ?? []), ...found.filter(({ danger }) => !danger)]);
    deleting.push({ heading, commands: found.filter(({ danger }) => danger) });
  }
  const chains = useQuery(
    api.chains.list.queryOptions({
      input: { search, limit: 8 },
      enabled: isSearching,
      placeholderData: keepPreviousData,
    }),
  );
  const runs = useQuery(
    api.runs.list.queryOptions({
      input: { search, limit: 5 },
      enabled: isSearching,
      placeholderData: keepPreviousData,
    }),
  );
  const tags = useQuery(api.chains.tags.list.queryOptions({ input: {} }));
  const places: Group[] = [
    {
      heading: t('palette.chains'),
      commands: (chains.data?.chains ?? []).map(({ id, name, tags: own }) => ({
        label: name,
        detail: own.slice(0, 3).join(' · '),
        icon: Workflow,
        run: () => navigate(paths.chain(id)),
      })),
    },
    {
      heading: t('palette.tags'),
      commands: (tags.data ?? [])
        .filter(({ tag }) => matches(tag, search))
        .slice(0, 5)
        .map(({ tag }) => ({ label: tag, icon: Hash, run: () => navigate(paths.library({ tag })) })),
    },
    {
      heading: t('nav.runs'),
      // They come after the chains in time too, or Enter could open a run of the chain that was meant.
      commands: (chains.isPlaceholderData || chains.isPending ? [] : (runs.data?.runs ?? [])).map((run) => ({
        label: [run.chainName, run.filesPreview || run.taskPreview].filter(Boolean).join(': '),
        detail: `${t(`status.${run.status}`)} · ${format.ago(run.startedAt)}`,
        icon: History,
        run: () => navigate(paths.run(run.id)),
      })),
    },
  ];
  return [
    ...[...actions].map(([heading, commands]) => ({ heading, commands })),
    ...(isSearching ? places : []),
    ...(chains.isFetching || runs.isFetching ? [] : deleting),
  ].filter(({ commands }) => commands.length > 0);
}

function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const [search, setSearch] = useState('');
  const [chosen, setChosen] = useState({ among: '', value: '' });
  const groups = useMatches(search);
  // When the matches change, as when chains arrive, the first one is chosen again.
  const among = groups.flatMap(({ commands }) => commands.map(({ label }) => label)).join('\n');

  return (
    <Modal className={clsx(overlay.dialog, styles.palette)} aria-describedby={undefined} onClose={onClose}>
      <Dialog.Title className="visually-hidden">{t('palette.label')}</Dialog.Title>
      <Cmdk
        label={t('palette.placeholder')}
        shouldFilter={false}
        vimBindings={false}
        loop
        value={chosen.among === among ? chosen.value : '0.0'}
        onValueChange={(value) => setChosen({ among, value })}
      >
        <div className={styles.paletteSearch}>
          <Search />
          <Cmdk.Input placeholder={t('palette.placeholder')} value={search} onValueChange={setSearch} />
        </div>
        <Cmdk.List label={t('palette.label')}>
          {groups.map(({ heading, commands }, group) => (
            <Cmdk.Group key={group} heading={heading}>
              {commands.map((command, index) => (
                <Cmdk.Item
                  key={index}
                  value={`${group}.${index}`}
                  className={overlay.item}
                  onSelect={() => {
                    onClose();
                    setTimeout(command.run);
                  }}
                >
                  {command.icon && <command.icon />}
                  <span className={overlay.label}>{command.label}</span>
                  {command.detail && <span className={overlay.detail}>{command.detail}</span>}
                  {command.shortcut && <Keys shortcut={command.shortcut} />}
                </Cmdk.Item>
              ))}
            </Cmdk.Group>
          ))}
        </Cmdk.List>
        {groups.length === 0 && <p className={overlay.nothing}>{t('nothingFound')}</p>}
      </Cmdk>
    </Modal>
  );
}
