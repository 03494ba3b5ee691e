import type { ReactNode } from 'react';

/** Mounted once, on every screen: tells the user when a run ends or asks a question. */
export function RunWatcher(): ReactNode {
  return null;
}

/** Beside "Runs" in the sidebar: how many are going on. */
export function LiveRunsBadge(): ReactNode {
  return null;
}
