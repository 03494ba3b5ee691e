// A run refers to its chain without a foreign key: it holds all that it needs, and outlives the chain.
import { sql } from 'drizzle-orm';
import {
  blob,
  foreignKey,
  index,
  integer,
  primaryKey,
  real,
  sqliteTable,
  text,
} from 'drizzle-orm/sqlite-core';
import { runStatuses } from '../../log/run-status.ts';
import type { Message } from '../../messages/wording.ts';
import type { SchemaField } from '../../text/fields.ts';
import { blobs } from '../schema.ts';
import type { Correction, ItemOutcome } from './item-outcome.ts';

/** What lists show. Times are in milliseconds since 1970. */
export const runs = sqliteTable(
  'runs',
  {
    /** Also the run's row in `run_search`. */
    key: integer('key').primaryKey({ autoIncrement: true }),
    id: text('id').notNull().unique(),
    chainId: text('chain_id'),
    chainVersion: text('chain_version'),
    chainName: text('chain_name').notNull(),
    status: text('status', { enum: runStatuses }).notNull(),
    /** The lock that the process running it holds. Null once it has ended. */
    owner: text('owner'),
    startedAt: integer('started_at').notNull(),
    /** The time of its last event. */
    updatedAt: integer('updated_at').notNull(),
    /** The blob that holds what the run was given. It is among `run_blobs`. */
    setup: text('setup').notNull(),
    taskPreview: text('task_preview').notNull(),
    answerPreview: text('answer_preview').notNull().default(''),
    model: text('model'),
    duration: integer('duration'),
    tokens: integer('tokens'),
    cost: real('cost'),
    pinned: integer('pinned', { mode: 'boolean' }).notNull().default(false),
    note: text('note').notNull().default(''),
    /** A try of one step from the editor. Lists leave it out. */
    trial: integer('trial', { mode: 'boolean' }).notNull().default(false),
    /** What makes an imported run the same as one that is already there. */
    importKey: text('import_key').unique(),
    /** Another program's id for the chain, until that chain is imported too. */
    chainEntityId: text('chain_entity_id'),
    /** Set while it is in the bin. */
    deletedAt: integer('deleted_at'),
    /** The batch that started it, which may have been deleted since. */
    batchId: text('batch_id'),
    /** The names of the files that were attached for it alone. */
    filesPreview: text('files_preview').notNull().default(''),
  },
  (table) => [
    // With the chain in it, a filter by tag reads only the rows that match.
    index('runs_by_time').on(table.startedAt, table.key, table.chainId),
    index('runs_by_chain').on(table.chainId, table.startedAt),
    index('runs_counted')
      .on(table.chainId, table.startedAt)
      .where(sql`deleted_at is null and not trial`),
    index('runs_by_status').on(table.status, table.startedAt),
    index('runs_pinned')
      .on(table.startedAt)
      .where(sql`pinned`),
    index('runs_owned')
      .on(table.owner)
      .where(sql`owner is not null`),
    index('runs_by_entity')
      .on(table.chainEntityId)
      .where(sql`chain_entity_id is not null`),
    index('runs_by_batch')
      .on(table.batchId, table.deletedAt)
      .where(sql`batch_id is not null`),
    index('runs_in_bin')
      .on(table.deletedAt)
      .where(sql`deleted_at is not null`),
  ],
);

// oxlint-disable-next-line typescript/explicit-function-return-type -- drizzle infers the column from this type
const runKey = () =>
  integer('run')
    .notNull()
    .references(() => runs.key, { onDelete: 'cascade' });

/** A run's log. Each row holds the events of one flush, compressed. */
export const runEvents = sqliteTable(
  'run_events',
  {
    id: integer('id').primaryKey({ autoIncrement: true }),
    run: runKey(),
    data: blob('data', { mode: 'buffer' }).notNull(),
  },
  (table) => [index('run_events_by_run').on(table.run)],
);

/** Every blob that a run needs. */
export const runBlobs = sqliteTable(
  'run_blobs',
  {
    run: runKey(),
    sha256: text('sha256')
      .notNull()
      .references(() => blobs.sha256),
  },
  (table) => [
    primaryKey({ columns: [table.run, table.sha256] }),
    index('run_blobs_by_hash').on(table.sha256),
  ],
);

/** The files that a run's skills made. */
export const runOutputs = sqliteTable(
  'run_outputs',
  {
    run: runKey(),
    name: text('name').notNull(),
    sha256: text('sha256')
      .notNull()
      .references(() => blobs.sha256),
    size: integer('size').notNull(),
  },
  (table) => [primaryKey({ columns: [table.run, table.name, table.sha256] })],
);

/** Questions that were asked about a run after it ended, with their replies. */
export const runFollowUps = sqliteTable(
  'run_follow_ups',
  {
    id: integer('id').primaryKey({ autoIncrement: true }),
    run: runKey(),
    question: text('question').notNull(),
    /** Empty if the reply failed or was stopped. Such a row is there for its cost alone. */
    answer: text('answer').notNull(),
    askedAt: integer('asked_at').notNull(),
    model: text('model').notNull(),
    tokens: integer('tokens'),
    cost: real('cost'),
    /** The pages that the model was shown passages of. Null if it was shown everything. */
    passages: text('passages', { mode: 'json' }).$type<{ name: string; pages: number[] }[]>(),
  },
  (table) => [index('run_follow_ups_by_run').on(table.run)],
);

export const batches = sqliteTable('batches', {
  id: text('id').primaryKey(),
  chainId: text('chain_id').notNull(),
  chainName: text('chain_name').notNull(),
  /** The folder or the table that the items came from. */
  source: text('source').notNull(),
  /** JSON: the options of its runs. */
  options: text('options').notNull(),
  owner: text('owner'),
  createdAt: integer('created_at').notNull(),
  /** The list of batches leaves tests out. */
  kind: text('kind', { enum: ['batch', 'test'] })
    .notNull()
    .default('batch'),
  /** Why it stopped by itself. */
  pause: text('pause', { mode: 'json' }).$type<Message>(),
  /** The fields that its chain's schema promises, in order. */
  fields: text('fields', { mode: 'json' }).$type<SchemaField[]>(),
});

export const batchItems = sqliteTable(
  'batch_items',
  {
    batchId: text('batch_id')
      .notNull()
      .references(() => batches.id, { onDelete: 'cascade' }),
    position: integer('position').notNull(),
    label: text('label').notNull(),
    /** JSON: the item's task and the cells of its row. */
    given: text('given').notNull(),
    /** The blob of its file, if it has one. */
    sha256: text('sha256').references(() => blobs.sha256),
    runId: text('run_id'),
    /** Why it could not start. */
    refusal: text('refusal'),
    /** Rises with each change, so that a window asks only for the rows that have changed. */
    revision: integer('revision').notNull().default(0),
    /** Its file is no longer in the folder. */
    gone: integer('gone', { mode: 'boolean' }).notNull().default(false),
    /** The SHA-256 of its file as it was at its last turn. */
    readHash: text('read_hash'),
    /** The state of its run that `outcome` and `answer` were taken from. */
    outcomeOf: text('outcome_of'),
    corrections: text('corrections', { mode: 'json' }).$type<Correction[]>(),
    outcome: text('outcome', { mode: 'json' }).$type<ItemOutcome>(),
    answer: text('answer'),
  },
  (table) => [primaryKey({ columns: [table.batchId, table.position] })],
);

/** Keeps the blobs of the files that an item's `given` names. */
export const batchItemBlobs = sqliteTable(
  'batch_item_blobs',
  {
    batchId: text('batch_id').notNull(),
    position: integer('position').notNull(),
    sha256: text('sha256')
      .notNull()
      .references(() => blobs.sha256),
  },
  (table) => [
    primaryKey({ columns: [table.batchId, table.position, table.sha256] }),
    foreignKey({
      columns: [table.batchId, table.position],
      foreignColumns: [batchItems.batchId, batchItems.position],
    }).onDelete('cascade'),
  ],
);
