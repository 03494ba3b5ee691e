// Stands in for the parts that are not wired in yet.
import type { Ports } from '../../engine/ports/index.ts';
import type { Finding } from '../../messages/findings/index.ts';

export interface Outside extends Pick<Ports, 'tools' | 'mcp' | 'skills'> {
  check(
    inputs: unknown,
  ): Promise<{ findings: Finding[]; touches: object[]; toolsIncomplete?: boolean; absent?: object }>;
  close(): Promise<void>;
}
export type Requirements = object;
export async function openOutside(
  _app: unknown,
  _options: { functions?: object; [key: string]: unknown },
): Promise<Outside> {
  const none = () => Promise.reject(new Error('Tools are not wired in yet.')); // oxlint-disable-line
  return {
    ...({ tools: { find: () => undefined, call: none, discover: none } } as unknown as Outside),
    check: async () => ({ findings: [], touches: [] }),
    close: async () => {},
  };
}
export async function checkChain(
  _chain: unknown,
  _facts: { findTool(name: string): unknown; [key: string]: unknown },
): Promise<{ findings: Finding[]; requirements: Requirements }> {
  return { findings: [], requirements: {} };
}
