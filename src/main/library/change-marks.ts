import { sha256Of } from './blobs.ts';
import type { Library } from './library.ts';

/** What a check of a chain reads, as opposed to what runs write. */
const markQueries = {
  chains: `
    select count(*), total(updated_at), total(version_number), count(deleted_at),
      (select group_concat(concat_ws(' ', chain_id, name, path, trusted_root, copy_sha256, encoding)) from chain_files),
      (select group_concat(concat_ws(' ', chain_id, subject, digest)) from approvals),
      (select group_concat(concat_ws(' ', chain_id, key, value)) from chain_settings)
    from chains`,
  settings: `select group_concat(concat_ws(' ', key, value)) from settings`,
};

/** A text that changes when that part of the library does, whichever process writes. */
export function changeMark({ sqlite }: Library, part: keyof typeof markQueries): string {
  return sha256Of(JSON.stringify(sqlite.prepare(markQueries[part]).raw().get()));
}
