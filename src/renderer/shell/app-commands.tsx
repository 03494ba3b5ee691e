import {
  ArrowLeft,
  ArrowRight,
  History,
  Keyboard,
  Layers,
  LibraryBig,
  Search,
  Settings,
  Star,
  Trash2,
} from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useCommands } from '../lib/commands.ts';
import { navigate, paths } from '../lib/route.ts';
import { openPalette } from './palette.tsx';
import { openShortcuts } from './shortcuts-dialog.tsx';

const everywhere = { global: true };

/** The commands that every screen has. */
export function AppCommands(): null {
  const { t } = useTranslation();
  const go = (to: string) => () => navigate(to);
  useCommands(
    t('palette.goTo'),
    [
      { label: t('nav.library'), icon: LibraryBig, shortcut: 'g l', run: go(paths.library()) },
      { label: t('nav.favourites'), icon: Star, shortcut: 'g f', run: go(paths.library({ favourites: 1 })) },
      { label: t('nav.runs'), icon: History, shortcut: 'g r', run: go(paths.runs()) },
      { label: t('nav.batches'), icon: Layers, shortcut: 'g b', run: go(paths.batches()) },
      { label: t('nav.bin'), icon: Trash2, run: go(paths.bin()) },
      { label: t('nav.settings'), icon: Settings, shortcut: 'mod+,', run: go(paths.settings()) },
      { label: t('nav.back'), icon: ArrowLeft, shortcut: 'mod+[', run: () => history.back() },
      { label: t('nav.forward'), icon: ArrowRight, shortcut: 'mod+]', run: () => history.forward() },
    ],
    everywhere,
  );
  useCommands(
    t('palette.general'),
    [
      { label: t('palette.label'), icon: Search, shortcut: 'mod+k', run: openPalette },
      { label: t('palette.shortcuts'), icon: Keyboard, shortcut: '?', run: openShortcuts },
    ],
    everywhere,
  );
  return null;
}
