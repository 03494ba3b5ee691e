import { describe, expect, test } from 'vitest';
import { resources } from '../../src/renderer/locales/resources.ts';

function flatten(texts: object, prefix = ''): [key: string, text: string][] {
  return Object.entries(texts).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

const placeholders = (text: string) =>
  [...new Set(Array.from(text.matchAll(/\{\{(\w+)/g), ([, name]) => name!))]
    .filter((name) => name !== 'count')
    .sort();
const stem = (key: string) => key.replace(/_(one|few|many|other)$/, '');

describe('the Russian texts', () => {
  const english = new Map(flatten(resources.en).map(([key, text]) => [stem(key), text]));
  const russian = flatten(resources.ru);

  test('fill in what the English ones do', () => {
    const differing = russian.filter(
      ([key, text]) => String(placeholders(text)) !== String(placeholders(english.get(stem(key))!)),
    );
    expect(differing).toEqual([]);
  });

  test('are no English sentences', () => {
    expect(russian.filter(([, text]) => !/[а-яё]/i.test(text) && /[a-z]+ [a-z]+ [a-z]+/.test(text))).toEqual(
      [],
    );
  });
});
