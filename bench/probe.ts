// Loaded into the served app. Each message is answered with its longest stall since the last, and its peak memory.
import { isMainThread } from 'node:worker_threads';

export interface Strain {
  stallMs: number;
  /** The most processor time that the thread used at a stretch. Unlike the stall, it holds on a busy machine. */
  busyMs: number;
  peakMegabytes: number;
}

function clocks(): { stallMs: number; busyMs: number } {
  const { user, system } = process.threadCpuUsage();
  return { stallMs: performance.now(), busyMs: (user + system) / 1000 };
}

if (isMainThread) {
  let longest = { stallMs: 0, busyMs: 0 };
  let last = clocks();
  function tick(): void {
    const now = clocks();
    for (const key of ['stallMs', 'busyMs'] as const)
      longest[key] = Math.max(longest[key], now[key] - last[key]);
    last = now;
  }
  setInterval(tick, 2).unref();
  process.on('message', () => {
    tick();
    process.send?.({ ...longest, peakMegabytes: process.resourceUsage().maxRSS / 1000 } satisfies Strain);
    longest = { stallMs: 0, busyMs: 0 };
  });
}
