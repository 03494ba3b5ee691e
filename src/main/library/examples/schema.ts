import { foreignKey, index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Message } from '../../messages/wording.ts';
import { batchItems } from '../runs/schema.ts';
import { blobs, chains } from '../schema.ts';
import type { ExampleContent } from './example.ts';

export const examples = sqliteTable(
  'examples',
  {
    id: text('id').primaryKey(),
    chainId: text('chain_id')
      .notNull()
      .references(() => chains.id, { onDelete: 'cascade' }),
    position: integer('position').notNull(),
    content: text('content', { mode: 'json' }).$type<ExampleContent>().notNull(),
  },
  (table) => [index('examples_by_chain').on(table.chainId, table.position)],
);

/** Keeps the blobs of an example's files. */
export const exampleBlobs = sqliteTable(
  'example_blobs',
  {
    exampleId: text('example_id')
      .notNull()
      .references(() => examples.id, { onDelete: 'cascade' }),
    sha256: text('sha256')
      .notNull()
      .references(() => blobs.sha256),
  },
  (table) => [primaryKey({ columns: [table.exampleId, table.sha256] })],
);

/** A test is a batch, and this is all that it has besides: how each item's answer was judged. */
export const verdicts = sqliteTable(
  'verdicts',
  {
    batchId: text('batch_id').notNull(),
    position: integer('position').notNull(),
    /** Null if the judge could not say. */
    passed: integer('passed', { mode: 'boolean' }),
    reasons: text('reasons', { mode: 'json' }).$type<Message[]>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.batchId, table.position] }),
    foreignKey({
      columns: [table.batchId, table.position],
      foreignColumns: [batchItems.batchId, batchItems.position],
    }).onDelete('cascade'),
  ],
);
