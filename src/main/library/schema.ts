// After changing a table, add a migration: `node scripts/run.js drizzle-kit generate --name what_changed`.
// Times are milliseconds since 1970. Long columns come last, so that a list never has to read past them.
import { blob, index, integer, primaryKey, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';
import type { ContextFile } from '../chain/care.ts';

/** A blob is kept for as long as any column with a foreign key to `blobs.sha256` names it. */
export const blobs = sqliteTable('blobs', {
  sha256: text('sha256').primaryKey(),
  sizeBytes: integer('size_bytes').notNull(),
  isDeflated: integer('is_deflated', { mode: 'boolean' }).notNull(),
  data: blob('data', { mode: 'buffer' }).notNull(),
});

/** What follows the first part of a large blob. */
export const blobParts = sqliteTable(
  'blob_parts',
  {
    sha256: text('sha256').notNull(),
    position: integer('position').notNull(),
    isDeflated: integer('is_deflated', { mode: 'boolean' }).notNull(),
    data: blob('data', { mode: 'buffer' }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.sha256, table.position] })],
);

export const chains = sqliteTable(
  'chains',
  {
    /** The chain's row in the search index. */
    serial: integer('serial').primaryKey(),
    id: text('id').notNull().unique(),
    name: text('name').notNull(),
    nameKey: text('name_key').notNull(),
    /** The name to use while the document gives none: that of its file. */
    fallbackName: text('fallback_name').notNull(),
    versionNumber: integer('version_number').notNull(),
    stepCount: integer('step_count').notNull(),
    isFavourite: integer('is_favourite', { mode: 'boolean' }).notNull().default(false),
    createdAt: integer('created_at').notNull(),
    updatedAt: integer('updated_at').notNull(),
    /** The later of its last edit and the start of its last listed run. Triggers keep it. */
    usedAt: integer('used_at').notNull(),
    /** When it went into the bin. */
    deletedAt: integer('deleted_at'),
    sourcePath: text('source_path'),
    description: text('description').notNull(),
    task: text('task').notNull(),
    /** JSON: the fields that came beside the document in an import. */
    envelope: text('envelope').notNull(),
  },
  (table) => [
    index('chains_by_name').on(table.nameKey),
    index('chains_listed').on(table.deletedAt, table.id, table.isFavourite, table.nameKey),
    index('chains_by_use').on(table.deletedAt, table.usedAt, table.serial, table.id, table.isFavourite),
  ],
);

// oxlint-disable-next-line typescript/explicit-function-return-type -- the type of a column is drizzle's to infer
const chainId = () =>
  text('chain_id')
    .notNull()
    .references(() => chains.id, { onDelete: 'cascade' });

export const chainVersions = sqliteTable(
  'chain_versions',
  {
    id: text('id').primaryKey(),
    chainId: chainId(),
    number: integer('number').notNull(),
    /** The document's text, exactly as it came. */
    textSha256: text('text_sha256')
      .notNull()
      .references(() => blobs.sha256),
    /** Equal for documents whose parsed JSON is equal. */
    fingerprint: text('fingerprint').notNull(),
    stepCount: integer('step_count').notNull(),
    createdAt: integer('created_at').notNull(),
    /** The number of the version that this one brought back. */
    restoredFrom: integer('restored_from'),
  },
  (table) => [
    uniqueIndex('chain_versions_in_order').on(table.chainId, table.number),
    index('chain_versions_by_fingerprint').on(table.fingerprint),
  ],
);

/** The ids under which MAESTRO's server knows a chain. */
export const chainEntities = sqliteTable(
  'chain_entities',
  { entityId: text('entity_id').primaryKey(), chainId: chainId() },
  (table) => [index('chain_entities_by_chain').on(table.chainId)],
);

export const chainTags = sqliteTable(
  'chain_tags',
  {
    chainId: chainId(),
    /** The tag with case and ё folded. */
    key: text('key').notNull(),
    label: text('label').notNull(),
    position: integer('position').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.chainId, table.key] }),
    index('chain_tags_by_key').on(table.key, table.chainId, table.label),
  ],
);

export const chainFiles = sqliteTable(
  'chain_files',
  {
    chainId: chainId(),
    position: integer('position').notNull(),
    name: text('name').notNull(),
    /** Absolute. Null if the stored copy is the file. */
    path: text('path'),
    /** The real path of the folder, or of the one file, within which `path` needs no approval. */
    trustedRoot: text('trusted_root'),
    copySha256: text('copy_sha256').references(() => blobs.sha256),
    /** The copy was taken at import from a file that the chain describes differently, and no run has used it yet. */
    isCopyInDoubt: integer('is_copy_in_doubt', { mode: 'boolean' }).notNull().default(false),
    encoding: text('encoding'),
    /** The file as `context_files` lists it. */
    entry: text('entry', { mode: 'json' }).$type<ContextFile>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.chainId, table.position] })],
);

export const approvals = sqliteTable(
  'approvals',
  {
    chainId: chainId(),
    kind: text('kind').notNull(),
    subject: text('subject').notNull(),
    digest: text('digest').notNull(),
    approvedAt: integer('approved_at').notNull(),
  },
  (table) => [primaryKey({ columns: [table.chainId, table.kind, table.subject] })],
);

export const settings = sqliteTable('settings', {
  key: text('key').primaryKey(),
  value: text('value').notNull(),
});

export const chainSettings = sqliteTable(
  'chain_settings',
  { chainId: chainId(), key: text('key').notNull(), value: text('value').notNull() },
  (table) => [primaryKey({ columns: [table.chainId, table.key] })],
);

export const extractions = sqliteTable(
  'extractions',
  {
    /** No foreign key: having been read once is no reason to keep a file. */
    fileSha256: text('file_sha256').notNull(),
    variant: text('variant').notNull(),
    textSha256: text('text_sha256')
      .notNull()
      .references(() => blobs.sha256),
    details: text('details').notNull(),
  },
  (table) => [primaryKey({ columns: [table.fileSha256, table.variant] })],
);

/** What a window has not saved yet. Each window writes a row of its own, so none can erase another's. */
export const unsavedWork = sqliteTable('unsaved_work', {
  id: text('id').primaryKey(),
  screen: text('screen', { enum: ['editor', 'draft'] }).notNull(),
  /** Null for a chain that is not in the library yet. */
  chainId: text('chain_id').references(() => chains.id, { onDelete: 'cascade' }),
  title: text('title').notNull(),
  updatedAt: integer('updated_at').notNull(),
  /** JSON that only that screen reads. */
  content: text('content').notNull(),
});

export const unsavedFiles = sqliteTable(
  'unsaved_files',
  {
    workId: text('work_id')
      .notNull()
      .references(() => unsavedWork.id, { onDelete: 'cascade' }),
    position: integer('position').notNull(),
    /** The name of an upload, else the path of a file on disk. */
    name: text('name').notNull(),
    uploadSha256: text('upload_sha256').references(() => blobs.sha256),
  },
  (table) => [primaryKey({ columns: [table.workId, table.position] })],
);
