import { useMutation, useQuery } from '@tanstack/react-query';
import { useId, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { Dialog } from '../../components/dialog.tsx';
import { Field, Input } from '../../components/field.tsx';
import { toast } from '../../components/toast.tsx';
import { foldText } from '../../../main/text/fold.ts';
import { navigate } from '../../lib/route.ts';
import { i18n } from '../../locales/i18n.ts';
import { filterPath, hasTag, useFilter, withTag } from './filter.ts';

export function deleteTag(tag: string): void {
  perform(async () => {
    const { ids, count } = await client.chains.tags.delete({ tag });
    toast(i18n.t('library:tags.deleted', { tag, count }), {
      undo: () => perform(() => client.chains.tags.apply({ ids, add: [tag] })),
    });
  });
}

/** Gives the way to undo it: the new tag leaves only those chains that did not have it before. */
async function renameTag(from: string, to: string): Promise<() => Promise<void>> {
  const bearers = async (tag: string): Promise<string[]> =>
    (
      await Promise.all([false, true].map((inBin) => client.chains.ids({ inBin, tags: { all: [tag] } })))
    ).flat();
  const hadBoth = new Set(foldText(from) === foldText(to) ? [] : await bearers(to));
  const { ids } = await client.chains.tags.rename({ from: [from], to });
  return async () => {
    await client.chains.tags.apply({ ids: ids.filter((id) => !hadBoth.has(id)), remove: [to] });
    await client.chains.tags.apply({ ids, add: [from] });
  };
}

export function RenameTagDialog({ tag, onClose }: { tag: string; onClose: () => void }): ReactNode {
  const { t } = useTranslation('library');
  const listId = useId();
  const filter = useFilter();
  const [typed, setTyped] = useState(tag);
  const to = typed.trim();
  const { data: tags = [] } = useQuery(api.chains.tags.list.queryOptions({ input: {} }));
  const others = tags.map((one) => one.tag).filter((other) => other !== tag);
  const merges = hasTag(others, to);
  const rename = useMutation({
    mutationFn: () => renameTag(tag, to),
    meta: { showsOwnError: true },
    onSuccess(undo) {
      const role = (['tags', 'excluded'] as const).find((list) => hasTag(filter[list], tag));
      if (role) navigate(filterPath(withTag(withTag(filter, tag, null), to, role)), { replace: true });
      toast(t(merges ? 'tags.merged' : 'tags.renamed', { from: tag, to }), { undo: () => perform(undo) });
      onClose();
    },
  });

  return (
    <Dialog
      title={t('tags.renameTitle', { tag })}
      onClose={onClose}
      submit={{
        label: t(merges ? 'tags.merge' : 'tags.rename'),
        run: rename.mutate,
        busy: rename.isPending,
        disabled: !to || to === tag,
      }}
    >
      <Field
        label={t('tags.newName')}
        hint={merges ? t('tags.willMerge', { to }) : t('tags.renameHint')}
        error={rename.error && errorText(rename.error)}
      >
        <Input list={listId} value={typed} onChange={(event) => setTyped(event.target.value)} />
      </Field>
      <datalist id={listId}>
        {others.slice(0, 500).map((other) => (
          <option key={other}>{other}</option>
        ))}
      </datalist>
    </Dialog>
  );
}
