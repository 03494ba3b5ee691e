// Edits in place. None of them makes a new version of the steps.
import { chainRow, findChainRow, updateChain } from '../../library/chains/rows.ts';
import { indexChain } from '../../library/chains/search.ts';
import { chainsTagged, replaceTags, tagKey, tagsOf } from '../../library/chains/tags.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';

export interface ChainDetails {
  name?: string;
  description?: string;
  task?: string;
  tags?: readonly string[];
}

export function editChain(app: App, id: string, { name, description, task, tags }: ChainDetails): void {
  const { library } = app;
  if (name?.trim() === '') throw new RepriseError('chain-name-empty');
  library.write(() => {
    const before = chainRow(library, id);
    // A description that only repeats the task is not shown, so it must not surface when the task changes.
    const follows = before.description !== '' && before.description === before.task;
    updateChain(library, id, {
      name: name?.trim(),
      description: description ?? (follows ? task : undefined),
      task,
      updatedAt: Date.now(),
    });
    if (tags) replaceTags(library, id, tags);
    indexChain(library, id);
  });
  app.changes.publish('chains');
}

export function markFavourite(app: App, ids: readonly string[], isFavourite: boolean): void {
  app.library.write(() => {
    for (const id of ids) updateChain(app.library, id, { isFavourite });
  });
  app.changes.publish('chains');
}

function retag(app: App, ids: readonly string[], change: (tags: string[]) => string[]): void {
  const { library } = app;
  library.write(() => {
    // One that has been deleted for good must not stop an Undo for the others.
    const present = ids.filter((id) => findChainRow(library, id));
    if (ids[0] !== undefined && present.length === 0)
      throw new RepriseError('chain-not-found', { chain: ids[0] });
    for (const id of present) {
      replaceTags(library, id, change(tagsOf(library, id)));
      indexChain(library, id);
    }
  });
  app.changes.publish('chains');
}

/** Removes, then adds. Blank tags are dropped. */
export function tagChains(
  app: App,
  ids: readonly string[],
  { add = [], remove = [] }: { add?: readonly string[]; remove?: readonly string[] },
): void {
  const removed = new Set(remove.map(tagKey));
  retag(app, ids, (tags) => [...tags.filter((tag) => !removed.has(tagKey(tag))), ...add]);
}

function bearersOf({ library }: App, tag: string): string[] {
  const ids = chainsTagged(library, [tag]);
  if (ids.length === 0) throw new RepriseError('tag-not-found', { tag });
  return ids;
}

/** Renaming to a tag that exists merges the two. Gives the ids of the chains that had an old one. */
export function renameTags(app: App, from: readonly string[], to: string): string[] {
  if (to.trim() === '') throw new RepriseError('tag-empty');
  const renamed = new Set([...from, to].map(tagKey));
  return app.library.write(() => {
    const ids = [...new Set(from.flatMap((tag) => bearersOf(app, tag)))];
    retag(app, chainsTagged(app.library, [...from, to]), (tags) =>
      tags.map((tag) => (renamed.has(tagKey(tag)) ? to : tag)),
    );
    return ids;
  });
}

/** Gives the ids of the chains that had it, so that the deletion can be undone. */
export function deleteTag(app: App, tag: string): string[] {
  return app.library.write(() => {
    const ids = bearersOf(app, tag);
    tagChains(app, ids, { remove: [tag] });
    return ids;
  });
}
