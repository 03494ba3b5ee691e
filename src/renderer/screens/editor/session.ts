// One chain in the editor: what it was, what it is now, and saving the one as the other.
import { useMutation } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { blankChain, withFirstFormat } from '../../../main/chain/editing/blanks.ts';
import { textOf } from '../../../main/chain/editing/content.ts';
import type { Forms } from '../../../main/chain/editing/form.ts';
import { stringifyJson } from '../../../main/chain/json-text.ts';
import { jsonEqual, own, type JsonObject } from '../../../main/chain/json.ts';
import { editProvenance, readProvenance } from '../../../main/chain/provenance.ts';
import { api, queryClient, type Outputs } from '../../api/client.ts';
import { toast } from '../../components/toast.tsx';
import { navigate, paths } from '../../lib/route.ts';
import { createKeeper } from '../../lib/unsaved.ts';
import { useHistory, type History } from './history.ts';
import { readdress } from './opening.ts';
import { toKeep, workOn, type EditedDetails, type KeptWork, type EditorWork } from './work.ts';

export type SavedChain = Outputs['chains']['get'];

export interface EditorSession extends History {
  saved: SavedChain | undefined;
  document: JsonObject;
  details: EditedDetails;
  /** Those under which this work is kept. */
  workIds: (string | undefined)[];
  isChanged: boolean;
  /** Whether a version has been saved elsewhere since this work began. */
  isOutdated: boolean;
  isSaving: boolean;
  /** Give the field that is being typed in, so that its keystrokes are undone together. */
  editDocument: (change: (document: JsonObject) => JsonObject, field?: string) => void;
  editDetail: (key: keyof EditedDetails, value: string) => void;
  discard: () => void;
  save: (then?: (chainId: string) => void) => void;
}

const careKeys = { name: 'display_name', description: 'description', task: 'task_description' } as const;
const detailKeys = ['name', 'description', 'task'] as const;
const blankText = `${stringifyJson(blankChain(), 2)}\n`;

function detailsIn(document: JsonObject): EditedDetails {
  const care = readProvenance(document);
  return {
    name: care.display_name ?? '',
    description: care.description ?? '',
    task: care.task_description ?? '',
  };
}

/** The document as it would be if it held the details that the library keeps beside it. */
export const withDetails = (document: JsonObject, { name, description, task }: EditedDetails): JsonObject =>
  editProvenance(document, {
    display_name: name,
    description: description || null,
    task_description: task || null,
  });

/** A saved chain's own, unless the edit has changed them in the form or in the document. */
function detailsOf(
  { content, details }: EditorWork,
  saved: SavedChain | undefined,
  opened: JsonObject,
): EditedDetails {
  const [written, before] = [detailsIn(content.document), detailsIn(opened)];
  const pick = (key: keyof EditedDetails): string =>
    details[key] ?? (saved && written[key] === before[key] ? saved[key] : written[key]);
  return { name: pick('name'), description: pick('description'), task: pick('task') };
}

/** A name cannot be taken away, so a blank one is no edit. */
const detailsToSave = ({ details }: EditorWork): Partial<EditedDetails> => ({
  ...details,
  name: details.name?.trim() || undefined,
});

/** Whether there is anything to save. `stored` has the version that the work began on, and the newest. */
function differs(
  work: EditorWork,
  saved: SavedChain | undefined,
  stored: (JsonObject | undefined)[],
): boolean {
  const details = detailsToSave(work);
  return (
    work.content.parsed === null ||
    work.files.length > 0 ||
    detailKeys.some((key) => details[key] !== undefined && details[key] !== saved?.[key]) ||
    !stored.some((document) => jsonEqual(work.content.document, document))
  );
}

/** The work less the files and details that a save has put in the library. */
function withoutSaved(work: EditorWork, saved: EditorWork): EditorWork {
  const details = Object.entries(work.details).filter(([key, text]) => text !== own(saved.details, key));
  const files = work.files.filter((file) => !saved.files.includes(file));
  return { ...work, details: Object.fromEntries(details), files };
}

/** Runs go by the saved chain, so whoever leaves unsaved work behind is told. */
function useReminder(addressIfUnsaved: () => string | false): void {
  const { t } = useTranslation(['editor', 'common']);
  const remind = useEffectEvent(() => {
    const address = addressIfUnsaved();
    if (address)
      toast(t('leftUnsaved'), { action: { label: t('common:open'), run: () => navigate(address) } });
  });
  useEffect(() => () => remind(), []);
}

export function useSession(
  opening: number,
  saved: SavedChain | undefined,
  kept: KeptWork | null,
  forms: Forms,
): EditorSession {
  const { t } = useTranslation('editor');
  const newest = saved?.version.number ?? null;
  const openedText = saved?.version.text ?? blankText;
  const opened = useMemo(() => workOn(openedText), [openedText]);
  const history = useHistory(kept?.work ?? opened);
  const { work } = history;
  const { document } = work.content;
  const [base, setBase] = useState({
    number: kept ? kept.basedOn : newest,
    /** Unknown for kept work that began on an earlier version. */
    document: kept && kept.basedOn !== newest ? undefined : opened.content.document,
  });
  const isChanged = useMemo(
    () => differs(work, saved, [base.document, opened.content.document]),
    [work, saved, base, opened],
  );
  const isOutdated = (newest ?? 0) > (base.number ?? 0);

  function reopen(apply: (work: EditorWork) => void): void {
    apply(opened);
    setBase({ number: newest, document: opened.content.document });
  }

  const followNewest = useEffectEvent(() => reopen(history.reset));
  useEffect(() => {
    // oxlint-disable-next-line react/set-state-in-effect -- the history is a store outside React
    if (isOutdated && !isChanged) followNewest();
  }, [isOutdated, isChanged]);

  const chainId = saved?.id;
  const details = detailsOf(work, saved, opened.content.document);
  const title = details.name;
  const [keeper] = useState(() => createKeeper(kept?.id));
  // Work that is only looked at stays where it was kept.
  const isTouched = history.canUndo || history.canRedo;
  useEffect(() => keeper.watch(), [keeper]);
  useEffect(() => {
    if (!isChanged) return keeper.keep(null);
    if (!isTouched) return;
    keeper.keep(() => toKeep(work, { chainId: chainId ?? null, title, basedOn: base.number }));
    readdress(opening, chainId, keeper.id);
  }, [keeper, opening, chainId, title, work, isChanged, isTouched, base]);

  const editDocument: EditorSession['editDocument'] = (change, field) =>
    history.edit((before) => {
      const { document } = before.content;
      const edited = change(document);
      return {
        ...before,
        content: { ...before.content, document: saved ? edited : withFirstFormat(edited, document, forms) },
      };
    }, field);

  const saving = useMutation(api.editor.save.mutationOptions());
  const lastSaved = useRef<EditorWork>(undefined);
  const isSaving = useRef(false);
  useReminder(
    () =>
      isChanged &&
      !isSaving.current &&
      history.now() !== lastSaved.current &&
      paths.editor(chainId, { work: isTouched ? keeper.id : kept?.id }),
  );

  async function save(): Promise<string> {
    const { id, versionNumber } = await saving.mutateAsync({
      chainId,
      text: textOf(work.content),
      basedOn: Math.max(newest ?? 0, base.number ?? 0),
      details: detailsToSave(work),
      files: work.files,
      fallbackName: t('untitled'),
    });
    // With the chain at hand, the form stays on screen and shows no old value in between.
    await queryClient.prefetchQuery(api.chains.get.queryOptions({ input: { id } }));
    const isAllSaved = history.now() === work;
    readdress(opening, id, null);
    history.amend((any) => withoutSaved(any, work));
    setBase({ number: versionNumber, document });
    if (isAllSaved) {
      lastSaved.current = history.now();
      keeper.keep(null);
      await keeper.flush();
    }
    toast(saved && versionNumber !== base.number ? t('savedVersion', { number: versionNumber }) : t('saved'));
    return id;
  }

  return {
    ...history,
    saved,
    document,
    details,
    workIds: [keeper.id, kept?.id],
    isChanged,
    isOutdated: isOutdated && isChanged && !saving.isPending,
    isSaving: saving.isPending,
    editDocument,
    editDetail(key, value) {
      if (saved) history.edit((before) => ({ ...before, details: { ...before.details, [key]: value } }), key);
      else editDocument((before) => editProvenance(before, { [careKeys[key]]: value || null }), key);
    },
    discard: () => reopen((fresh) => history.edit(() => fresh)),
    save(then) {
      if (isSaving.current) return;
      isSaving.current = true;
      // The mutation shows its own failure.
      void save()
        .finally(() => (isSaving.current = false))
        .then(then, () => undefined);
    },
  };
}
