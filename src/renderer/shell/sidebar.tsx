import { useQuery } from '@tanstack/react-query';
import { History, Layers, LibraryBig, PanelLeft, Plus, Search, Settings, Star, Trash2 } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../api/client.ts';
import { Keys } from '../components/badge.tsx';
import { IconButton } from '../components/button.tsx';
import { Modal } from '../components/dialog.tsx';
import { Menu } from '../components/menu.tsx';
import { paths, useRoute } from '../lib/route.ts';
import logo from '../logo.svg';
import { TagNav } from '../screens/library/tag-nav.tsx';
import { LiveRunsBadge } from '../screens/runs/run-watcher.tsx';
import { useCreateCommands } from './create-commands.ts';
import { NavLink } from './nav-link.tsx';
import { openPalette } from './palette.tsx';
import styles from './shell.module.css';

export function Sidebar(): ReactNode {
  const { t } = useTranslation();
  const { screen, query } = useRoute();
  const favourites = query.has('favourites');
  const isWhole = screen === 'library' && !favourites && !query.has('tag');
  const counts = useQuery(api.chains.counts.queryOptions()).data;
  return (
    <nav className={styles.sidebar} aria-label={t('nav.label')}>
      <div className={styles.brand}>
        <img src={logo} alt="" />
        <strong>Reprise</strong>
        <Menu entries={useCreateCommands()} align="start">
          <IconButton icon={Plus} label={t('create.label')} />
        </Menu>
      </div>
      <button type="button" className={styles.link} onClick={openPalette}>
        <Search />
        <span>{t('palette.open')}</span>
        <Keys shortcut="mod+k" />
      </button>
      <NavLink
        href={paths.library()}
        icon={LibraryBig}
        label={t('nav.library')}
        count={counts?.all}
        current={isWhole}
      />
      <NavLink
        href={paths.library({ favourites: 1 })}
        icon={Star}
        label={t('nav.favourites')}
        count={counts?.favourites}
        current={screen === 'library' && favourites}
      />
      <NavLink
        href={paths.runs()}
        icon={History}
        label={t('nav.runs')}
        current={['runs', 'run', 'compare'].includes(screen)}
      >
        <LiveRunsBadge />
      </NavLink>
      <NavLink href={paths.batches()} icon={Layers} label={t('nav.batches')} current={screen === 'batches'} />
      <div className={styles.middle}>
        <TagNav />
      </div>
      <NavLink href={paths.bin()} icon={Trash2} label={t('nav.bin')} current={screen === 'bin'} />
      <NavLink
        href={paths.settings()}
        icon={Settings}
        label={t('nav.settings')}
        current={screen === 'settings'}
      />
    </nav>
  );
}

/** Stands in for the sidebar in a narrow window, and opens it as a drawer. */
export function Rail(): ReactNode {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  return (
    <div className={styles.rail}>
      <IconButton icon={PanelLeft} label={t('nav.menu')} onClick={() => setOpen(true)} />
      <IconButton icon={Search} label={t('palette.open')} shortcut="mod+k" onClick={openPalette} />
      {open && (
        <Modal
          className={styles.drawer}
          aria-describedby={undefined}
          onClose={() => setOpen(false)}
          onClick={({ target }) => target instanceof Element && target.closest('a') && setOpen(false)}
        >
          <Dialog.Title className="visually-hidden">{t('nav.menu')}</Dialog.Title>
          <Sidebar />
        </Modal>
      )}
    </div>
  );
}
