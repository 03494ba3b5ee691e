import {
  CopyPlus,
  FileJson,
  Layers,
  Package,
  Paperclip,
  Pencil,
  Play,
  ShieldCheck,
  Star,
  StarOff,
  Trash2,
} from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Outputs } from '../../api/client.ts';
import type { MenuEntry } from '../../components/menu.tsx';
import { navigate, paths } from '../../lib/route.ts';
import { chooseAndAttach } from '../files/actions.ts';
import { startRun } from '../preflight/start-run.ts';
import { deleteChains, duplicateChain, exportBundle, exportChain, markFavourite } from './actions.ts';

export type ChainSummary = Outputs['chains']['list']['chains'][number];

/** For a chain's menu, its row's menu, and the palette. */
export function useChainCommands({ id, name, isFavourite, runCount }: ChainSummary): MenuEntry[] {
  const { t } = useTranslation('library');
  return [
    { label: t('actions.run'), icon: Play, shortcut: 'mod+enter', run: () => startRun(id) },
    {
      label: t('actions.preflight'),
      icon: ShieldCheck,
      shortcut: 'p',
      run: () => navigate(paths.preflight(id)),
    },
    { label: t('actions.batch'), icon: Layers, run: () => navigate(paths.batches(undefined, { chain: id })) },
    'separator',
    { label: t('actions.edit'), icon: Pencil, shortcut: 'e', run: () => navigate(paths.editor(id)) },
    { label: t('actions.attach'), icon: Paperclip, shortcut: 'a', run: () => chooseAndAttach(id) },
    {
      label: t(isFavourite ? 'actions.unfavourite' : 'actions.favourite'),
      icon: isFavourite ? StarOff : Star,
      shortcut: 'f',
      run: () => markFavourite([id], !isFavourite),
    },
    { label: t('actions.duplicate'), icon: CopyPlus, run: () => duplicateChain(id, name) },
    'separator',
    { label: t('actions.export'), icon: FileJson, run: () => exportChain(id) },
    { label: t('actions.bundle'), icon: Package, run: () => exportBundle([id], false) },
    {
      label: t('actions.bundleWithRuns'),
      icon: Package,
      disabled: runCount === 0,
      run: () => exportBundle([id], true),
    },
    'separator',
    {
      label: t('actions.delete'),
      icon: Trash2,
      shortcut: 'mod+delete',
      danger: true,
      run: () => deleteChains([id], name),
    },
  ];
}
