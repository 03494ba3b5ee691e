import {
  ArrowLeft,
  ArrowRight,
  FolderInput,
  HardDrive,
  History,
  Keyboard,
  Languages,
  Layers,
  LibraryBig,
  Search,
  Server,
  Settings,
  Star,
  Stethoscope,
  SunMoon,
  Trash2,
  Wrench,
} from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useCommands } from '../lib/commands.ts';
import { navigate, paths } from '../lib/route.ts';
import { importFromCare } from '../screens/import/import-files.tsx';
import { useCreateCommands } from './create-commands.ts';
import { openPalette } from './palette.tsx';
import { setPreferences } from './preferences.ts';
import { openShortcuts } from './shortcuts-dialog.tsx';

const everywhere = { global: true };

/** The commands that every screen has. */
export function AppCommands(): null {
  const { t } = useTranslation();
  const go = (to: string) => () => navigate(to);
  useCommands(t('create.label'), useCreateCommands(), everywhere);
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
    t('nav.settings'),
    [
      { label: t('palette.settings.models'), icon: Server, run: go(paths.settings('models')) },
      { label: t('palette.settings.tools'), icon: Wrench, run: go(paths.settings('tools')) },
      { label: t('palette.settings.storage'), icon: HardDrive, run: go(paths.settings('storage')) },
      { label: t('palette.settings.checkup'), icon: Stethoscope, run: go(paths.settings()) },
      { label: t('palette.settings.care'), icon: FolderInput, run: importFromCare },
    ],
    everywhere,
  );
  useCommands(
    t('palette.general'),
    [
      { label: t('palette.label'), icon: Search, shortcut: 'mod+k', run: openPalette },
      { label: t('palette.shortcuts'), icon: Keyboard, shortcut: '?', run: openShortcuts },
      ...(['system', 'light', 'dark'] as const).map((theme) => ({
        label: t(`palette.theme.${theme}`),
        icon: SunMoon,
        run: () => setPreferences({ theme }),
      })),
      // Each in its own language, for someone who cannot read the other.
      { label: 'Language: English', icon: Languages, run: () => setPreferences({ language: 'en' }) },
      { label: 'Язык: русский', icon: Languages, run: () => setPreferences({ language: 'ru' }) },
    ],
    everywhere,
  );
  return null;
}
