// One chain in the editor: what it was, what it is now, and saving the one as the other.
import { useMutation } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { blankChain, withFirstFormat } from '../../../main/chain/editing/blanks.ts';
import { textOf } from '../../../main/chain/editing/content.ts';
import { stringifyJson } from '../../../main/chain/json-text.ts';
import { jsonEqual, type JsonObject } from '../../../main/chain/json.ts';
import { editProvenance, readProvenance } from '../../../main/chain/provenance.ts';
import { api, type Outputs } from '../../api/client.ts';
import { toast } from '../../components/toast.tsx';
import { useHistory, type History } from './history.ts';
import { keepWork, workOn, type Details, type KeptWork, type Work } from './work.ts';

export type SavedChain = Outputs['chains']['get'];

export interface Session extends History {
  saved: SavedChain | undefined;
  document: JsonObject;
  details: Details;
  isChanged: boolean;
  /** Whether a version has been saved elsewhere since this work began. */
  isOutdated: boolean;
  isSaving: boolean;
  /** Give the field that is being typed in, so that its keystrokes are undone together. */
  editDocument: (change: (document: JsonObject) => JsonObject, field?: string) => void;
  editDetail: (key: keyof Details, value: string) => void;
  discard: () => void;
  save: (then: (chainId: string) => void) => void;
}

const careKeys = { name: 'display_name', description: 'description', task: 'task_description' } as const;
const detailKeys = ['name', 'description', 'task'] as const;
const blankText = `${stringifyJson(blankChain(), 2)}\n`;

function detailsIn(document: JsonObject): Details {
  const care = readProvenance(document);
  return {
    name: care.display_name ?? '',
    description: care.description ?? '',
    task: care.task_description ?? '',
  };
}

/** A saved chain's own, unless the edit has changed them in the form or in the document. */
function detailsOf({ content, details }: Work, saved: SavedChain | undefined, opened: JsonObject): Details {
  const [written, before] = [detailsIn(content.document), detailsIn(opened)];
  const pick = (key: keyof Details): string =>
    details[key] ?? (saved && written[key] === before[key] ? saved[key] : written[key]);
  return { name: pick('name'), description: pick('description'), task: pick('task') };
}

export function useSession(slot: string, saved: SavedChain | undefined, kept: KeptWork | null): Session {
  const { t } = useTranslation('editor');
  const newest = saved?.version.number ?? null;
  const openedText = saved?.version.text ?? blankText;
  const opened = useMemo(() => workOn(openedText), [openedText]);
  const history = useHistory(kept?.work ?? opened);
  const { work } = history;
  const { document, parsed } = work.content;
  const [base, setBase] = useState({
    number: kept ? kept.basedOn : newest,
    /** Unknown for kept work that began on an earlier version. */
    document: kept && kept.basedOn !== newest ? undefined : opened.content.document,
  });
  const isChanged = useMemo(
    () =>
      parsed === null ||
      work.files.length > 0 ||
      detailKeys.some((key) => work.details[key] !== undefined && work.details[key] !== saved?.[key]) ||
      !jsonEqual(document, base.document),
    [work, document, parsed, saved, base],
  );
  const isOutdated = (newest ?? 0) > (base.number ?? 0);

  function reopen(apply: (work: Work) => void): void {
    apply(opened);
    setBase({ number: newest, document: opened.content.document });
  }

  const followNewest = useEffectEvent(() => reopen(history.reset));
  useEffect(() => {
    // oxlint-disable-next-line react/set-state-in-effect -- the history is a store outside React
    if (isOutdated && !isChanged) followNewest();
  }, [isOutdated, isChanged]);

  useEffect(() => {
    keepWork(slot, isChanged ? { work, basedOn: base.number } : null).catch(() =>
      toast(t('notKept'), { failed: true }),
    );
  }, [slot, work, isChanged, base, t]);

  const editDocument: Session['editDocument'] = (change, field) =>
    history.edit((before) => {
      const edited = change(before.content.document);
      return {
        ...before,
        content: { ...before.content, document: saved ? edited : withFirstFormat(edited) },
      };
    }, field);

  const saving = useMutation(api.editor.save.mutationOptions());
  function save(then: (chainId: string) => void): void {
    const input = {
      chainId: saved?.id,
      text: textOf(work.content),
      basedOn: Math.max(newest ?? 0, base.number ?? 0),
      details: { ...work.details, name: work.details.name?.trim() || undefined },
      files: work.files,
      fallbackName: t('untitled'),
    };
    saving.mutateAsync(input).then(
      async ({ id, versionNumber, isKnown }) => {
        if (saved) setBase({ number: versionNumber, document });
        else await keepWork(slot, null).catch(() => undefined);
        const isNewVersion = saved !== undefined && versionNumber !== base.number;
        toast(
          isNewVersion ? t('savedVersion', { number: versionNumber }) : t(isKnown ? 'alreadySaved' : 'saved'),
        );
        then(id);
      },
      // The mutation has shown its own failure.
      () => undefined,
    );
  }

  return {
    ...history,
    saved,
    document,
    details: detailsOf(work, saved, opened.content.document),
    isChanged,
    isOutdated: isOutdated && isChanged && !saving.isPending,
    isSaving: saving.isPending,
    editDocument,
    editDetail(key, value) {
      if (saved) history.edit((before) => ({ ...before, details: { ...before.details, [key]: value } }), key);
      else editDocument((before) => editProvenance(before, { [careKeys[key]]: value || null }), key);
    },
    discard: () => reopen((fresh) => history.edit(() => fresh)),
    save,
  };
}
