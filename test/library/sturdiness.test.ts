import Database from 'better-sqlite3';
import { randomBytes } from 'node:crypto';
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { listChains } from '../../src/main/app/chains/index.ts';
import { attachFiles } from '../../src/main/app/files/index.ts';
import { databaseFile, openLibrary } from '../../src/main/library/library.ts';
import { packageFile } from '../../src/main/package-files.ts';
import { clientOf, tempFolder, testApp } from '../support/app.ts';
import { reprise } from '../support/cli.ts';
import { addChain, chainWith } from '../support/library.ts';

async function closedLibrary() {
  const app = testApp();
  await addChain(app, 'Plan', { tags: ['a', 'b'] });
  await app.close();
  return app.home;
}

/** Today's migrations and one more. */
function migrationsWith(sql: string) {
  const folder = tempFolder({ 'next.sql': sql });
  cpSync(packageFile('resources', 'migrations'), folder, { recursive: true });
  const path = join(folder, 'meta', '_journal.json');
  const journal = JSON.parse(readFileSync(path, 'utf8'));
  writeFileSync(path, JSON.stringify({ entries: [...journal.entries, { tag: 'next' }] }));
  return folder;
}

function tagsIn(file: string) {
  const sqlite = new Database(file);
  const tags = sqlite.prepare('select label from chain_tags order by 1').pluck().all();
  sqlite.close();
  return tags;
}

it('lets eight processes open one new library at once', async () => {
  const home = join(tempFolder(), 'new');
  const names = Array.from({ length: 8 }, (_, index) => `${index}.json`);
  const cwd = tempFolder(
    Object.fromEntries(names.map((name) => [name, JSON.stringify(chainWith({}, name))])),
  );
  const ended = await Promise.all(names.map((name) => reprise(['show', name], { home, cwd })));
  expect(ended.map(({ code, stderr }) => [code, stderr])).toEqual(names.map(() => [0, '']));
  expect(listChains(testApp({ home }))).toHaveLength(8);
});

describe('a library that cannot be written', () => {
  it('says that the disk is full, and loses nothing', async () => {
    const app = testApp();
    const id = await addChain(app, 'Plan');
    const { sqlite } = app.library;
    sqlite.pragma(`max_page_count = ${Number(sqlite.pragma('page_count', { simple: true })) + 20}`);
    const big = [{ name: 'big.bin', bytes: randomBytes(1_000_000) }];
    await expect(attachFiles(app, id, big)).rejects.toMatchObject({ code: 'library-disk-full' });
    expect(listChains(app)).toMatchObject([{ name: 'Plan', files: [] }]);
    sqlite.pragma('max_page_count = 100000');
    await attachFiles(app, id, big);
    expect(listChains(app)[0]!.files).toHaveLength(1);
  });

  it('says that it is read-only', async () => {
    const app = testApp();
    app.library.sqlite.pragma('query_only = on');
    await expect(addChain(app, 'Plan')).rejects.toMatchObject({ code: 'library-not-writable' });
  });

  // Permissions do not bind root, and Windows has others.
  it.skipIf(!process.getuid?.())('says so of a read-only folder, and loses nothing', async () => {
    const home = await closedLibrary();
    chmodSync(home, 0o500);
    try {
      expect(() => openLibrary(home)).toThrow('read-only');
      expect(() => openLibrary(join(home, 'inner'))).toThrow('read-only');
    } finally {
      chmodSync(home, 0o700);
    }
    expect(tagsIn(databaseFile(home))).toEqual(['a', 'b']);
  });

  it('says that a file is not a folder', () => {
    expect(() => openLibrary(join(tempFolder({ file: '' }), 'file'))).toThrow('not a folder');
  });
});

describe('a library that cannot be used', () => {
  it.each<[string, (whole: Buffer) => Buffer]>([
    ['overwritten', (whole) => Buffer.alloc(whole.length, 7)],
    ['cut short', (whole) => whole.subarray(0, 6000)],
    ['emptied', () => Buffer.alloc(0)],
    ["another program's", () => new Database().exec('create table other (x)').serialize()],
  ])('is reported and kept when it is %s', async (_, damage) => {
    const file = databaseFile(await closedLibrary());
    const damaged = damage(readFileSync(file));
    writeFileSync(file, damaged);
    expect(() => openLibrary(join(file, '..'))).toThrow(/damaged.*reprise restore/);
    expect(readFileSync(file).equals(damaged)).toBe(true);
  });

  it('can be put away to start afresh', async () => {
    const home = await closedLibrary();
    rmSync(databaseFile(home));
    expect(listChains(testApp({ home }))).toEqual([]);
  });

  it('is reported when the damage is met only later', async () => {
    const home = await closedLibrary();
    const sqlite = new Database(databaseFile(home));
    const pages = sqlite
      .prepare("select rootpage from sqlite_schema where tbl_name = 'chains' and rootpage")
      .pluck()
      .all();
    sqlite.close();
    const bytes = readFileSync(databaseFile(home));
    for (const page of pages as number[]) bytes.fill(255, (page - 1) * 4096, page * 4096);
    writeFileSync(databaseFile(home), bytes);
    const client = await clientOf(testApp({ home }));
    await expect(client.chains.list({})).rejects.toMatchObject({ data: { code: 'library-damaged' } });
    expect(await reprise(['list'], { home })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('damaged'),
    });
  });

  it('is refused and kept when it is newer', async () => {
    const home = await closedLibrary();
    openLibrary(home, migrationsWith('create table later (x)')).close();
    const before = readFileSync(databaseFile(home));
    expect(() => openLibrary(home)).toThrow('newer Reprise');
    expect(readFileSync(databaseFile(home)).equals(before)).toBe(true);
  });
});

describe('a migration', () => {
  it('backs up first, and keeps the children of a table that it rebuilds', async () => {
    const home = await closedLibrary();
    const rebuild = `
      drop trigger chain_use_run_insert;
      drop trigger chain_use_run_update;
      drop trigger chain_use_run_delete;
      create table rebuilt (serial integer primary key, id text unique);
      insert into rebuilt select serial, id from chains;
      drop table chains;
      alter table rebuilt rename to chains;`;
    openLibrary(home, migrationsWith(rebuild)).close();
    const [backup, ...others] = readdirSync(join(home, 'backups'));
    expect(others).toEqual([]);
    expect(tagsIn(databaseFile(home))).toEqual(['a', 'b']);
    const earlier = tempFolder({ 'library.db': readFileSync(join(home, 'backups', backup!)) });
    expect(listChains(testApp({ home: earlier }))).toMatchObject([{ name: 'Plan' }]);
  });

  it.each(['delete from chains', 'delete from chain_tags; nonsense'])(
    'is undone whole if it goes wrong: %s',
    async (sql) => {
      const home = await closedLibrary();
      expect(() => openLibrary(home, migrationsWith(sql))).toThrow(/without losing|syntax/);
      expect(listChains(testApp({ home }))).toMatchObject([{ name: 'Plan', tags: ['a', 'b'] }]);
      expect(readdirSync(home, { recursive: true }).filter((name) => String(name).endsWith('.db'))).toEqual([
        'library.db',
      ]);
    },
  );
});
