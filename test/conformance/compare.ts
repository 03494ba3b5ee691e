/** Python writes 2.0 for 2 and escapes non-ASCII text in JSON, and a time or a fingerprint inside JSON text varies. */
const withoutAccidents = (text: string) =>
  text
    .replace(/\\u([\da-f]{4})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/(\d)\.0(?!\d)/g, '$1')
    .replace(
      /("(?:elapsed_seconds|execution_time|capability_fingerprint)": )("[\da-f]{64}"|\d[-+.\de]*)/g,
      '$1*',
    );

const isObject = (value: unknown) => typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * `actual`, rewritten to equal `expected` wherever they differ in nothing that counts, so that a failure's diff shows
 * only what does. `"*"` matches anything, and objects may hold further keys, except memory and its namespaces.
 */
export function asExpected(actual: any, expected: any, path: string[] = []): unknown {
  if (expected === '*') return expected;
  if (typeof expected === 'string' && typeof actual === 'string')
    return withoutAccidents(actual) === withoutAccidents(expected) ? expected : actual;
  if (Array.isArray(expected) && Array.isArray(actual))
    return actual.map((item, index) => asExpected(item, expected[index], [...path, `${index}`]));
  if (!isObject(expected) || !isObject(actual)) return actual;
  const isExact = path[0] === 'memory' && path.length <= 2;
  return Object.fromEntries(
    Object.keys(isExact ? actual : expected).map((key) => [
      key,
      asExpected(actual[key], expected[key], [...path, key]),
    ]),
  );
}
