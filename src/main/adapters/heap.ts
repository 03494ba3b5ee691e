import { setFlagsFromString } from 'node:v8';

/**
 * Holds back the heap's growth until it is disposed. Under a long stream of short-lived objects, V8 would otherwise
 * take about 140 MB more, to save a few percent of the time.
 */
export function keepHeapSmall(): Disposable {
  setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=30');
  return {
    [Symbol.dispose]: () => setFlagsFromString('--semi-space-growth-factor=2 --heap-growing-percent=0'),
  };
}
