import { setFlagsFromString } from 'node:v8';

/**
 * Holds back the heap's growth until it is disposed. Under a long stream of short-lived objects, V8 would otherwise
 * take over 100 MB more. Both flags only steer when the collector runs, and Node and Electron leave flags unfrozen, so
 * they can be set while running. Flags at start-up would not reach a program that uses the API.
 */
export function keepHeapSmall(): Disposable {
  setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=30');
  return {
    [Symbol.dispose]: () => setFlagsFromString('--semi-space-growth-factor=2 --heap-growing-percent=0'),
  };
}
