import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pickedFile } from '../../../src/main/app/files/picked-file.ts';
import { tempFolder } from '../../support/app.ts';

test('a path keeps its own name, unless it stands in for another file', async () => {
  const path = join(tempFolder({ 'june.txt': 'June' }), 'june.txt');
  expect(await pickedFile.parseAsync({ path })).toEqual({ path });
  const standIn = await pickedFile.parseAsync({ path, name: 'report.txt' });
  expect(standIn).toMatchObject({ name: 'report.txt' });
  expect('bytes' in standIn && new TextDecoder().decode(standIn.bytes)).toBe('June');
});
