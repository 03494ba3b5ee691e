import { describe, expect, test } from 'vitest';
import { getCareMetadata, setCareMetadata } from '../../src/main/chain/care.ts';
import { toTypedStep } from '../../src/main/chain/legacy-step.ts';
import { editProvenance, readProvenance } from '../../src/main/chain/provenance.ts';

describe('the care block', () => {
  test.for([
    {},
    { metadata: { care: {} } },
    { metadata: { care: 'text' } },
    { metadata: { tags: ['flat'] } },
  ])('is null when absent (%#)', (chain) => {
    expect(getCareMetadata(chain as any)).toBeNull();
  });

  test('is replaced whole, leaving the rest of the metadata', () => {
    const chain = { metadata: { owner: 'me', care: { tags: ['old'] } } };
    const edited = setCareMetadata(chain, { description: '', tags: [], context_files: [{ path: 'a.txt' }] });
    expect(edited.metadata).toEqual({
      owner: 'me',
      care: { description: '', context_files: [{ path: 'a.txt', sha256: null, size_bytes: null }] },
    });
    expect(getCareMetadata(edited)).toMatchObject({ task_description: null, tags: [], mage_metadata: {} });
    expect(setCareMetadata(chain).metadata).toEqual({ owner: 'me', care: {} });
  });

  test('takes a whole block or single fields, never both', () => {
    expect(() => setCareMetadata({}, { meta: { description: 'x' }, tags: [] })).toThrow('not both');
    expect(
      getCareMetadata(setCareMetadata({}, { meta: { description: 'x' }, tags: null }))?.description,
    ).toBe('x');
  });

  test('refuses an ill-typed field', () => {
    expect(() => getCareMetadata({ metadata: { care: { tags: 'one' } } })).toThrow('tags: must be a list');
  });
});

describe('provenance', () => {
  const document = {
    name: 'Top',
    tags: ['top'],
    metadata: { tags: [' a', 'a', ''], task_description: 'Flat task', care: { tags: 7, extra: 1 } },
  };

  test('takes each field from the first place where it is usable', () => {
    expect(readProvenance(document)).toMatchObject({
      display_name: 'Top',
      tags: ['a'],
      task_description: 'Flat task',
    });
    expect(readProvenance(document, { name: 'Envelope' }).display_name).toBe('Envelope');
  });

  test('an emptied field does not come back from a lower place, and unknown keys stay', () => {
    const edited = editProvenance(document, { tags: [] });
    expect(readProvenance(edited).tags).toEqual([]);
    expect(edited.metadata).toMatchObject({
      care: { extra: 1, display_name: 'Top', task_description: 'Flat task' },
    });
  });
});

test('converting a legacy step removes its padding and nothing that holds a value', () => {
  const padding = { aim: '', step_context_queries: [], llm_config: null, retry_max: null };
  expect(toTypedStep({ step_type: 'tool', step_config: {}, timeout: 5, ...padding })).toEqual({
    step_type: 'tool',
    step_config: {},
    timeout: 5,
  });
  expect(toTypedStep({ aim: 'Go', retry_max: 4, step_config: null })).toEqual({ aim: 'Go', retry_max: 4 });
});
