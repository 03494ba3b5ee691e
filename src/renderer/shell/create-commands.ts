import { FileDown, FolderDown, PackageOpen, SquarePen, WandSparkles } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Command } from '../lib/commands.ts';
import { navigate, paths } from '../lib/route.ts';
import { chooseAndImport } from '../screens/import/import-files.tsx';

/** The ways in which a chain gets into the library. */
export function useCreateCommands(): Command[] {
  const { t } = useTranslation();
  return [
    { label: t('create.new'), icon: SquarePen, shortcut: 'n', run: () => navigate(paths.editor()) },
    { label: t('create.draft'), icon: WandSparkles, run: () => navigate(paths.draft()) },
    { label: t('create.importFiles'), icon: FileDown, shortcut: 'i', run: () => chooseAndImport() },
    { label: t('create.importFolder'), icon: FolderDown, run: () => chooseAndImport({ folders: true }) },
    { label: t('create.starters'), icon: PackageOpen, run: () => navigate(paths.welcome()) },
  ];
}
