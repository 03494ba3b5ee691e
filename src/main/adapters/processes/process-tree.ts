import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

const onWindows = process.platform === 'win32';

type Parentage = [pid: number, parent: number];

function linuxParentage(pid: string): Parentage[] {
  try {
    // The name in brackets may hold anything, so the fields are counted from its end.
    const status = readFileSync(`/proc/${pid}/stat`, 'latin1');
    return [[Number(pid), Number(status.slice(status.lastIndexOf(')')).split(' ')[2])]];
  } catch {
    return [];
  }
}

function listProcesses(): Parentage[] {
  try {
    if (process.platform === 'linux')
      return readdirSync('/proc')
        .filter((name) => /^\d+$/.test(name))
        .flatMap(linuxParentage);
    const table = execFileSync('/bin/ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'latin1', env: {} });
    return Array.from(table.matchAll(/(\d+) +(\d+)/g), ([, pid, parent]) => [Number(pid), Number(parent)]);
  } catch {
    // The process group is still ended.
    return [];
  }
}

/** Finds those that left the process group too, as long as their parents live. */
export function descendantsOf(root: number): number[] {
  if (onWindows) return [];
  const children = Map.groupBy(listProcesses(), ([, parent]) => parent);
  const found = new Set([root]);
  for (const pid of found) for (const [child] of children.get(pid) ?? []) found.add(child);
  return [...found].slice(1);
}

/** The same on every system, for when there is time to wait. Once the root has left, its tree cannot be followed. */
export async function noteDescendants(root: number): Promise<number[]> {
  if (!onWindows) return descendantsOf(root);
  const { default: pidtree } = await import('pidtree');
  return pidtree(root).catch(() => []);
}

function kill(target: number): void {
  try {
    process.kill(target, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

export function killTree(
  root: number,
  { alive, strays }: { alive: boolean; strays: readonly number[] },
): void {
  if (!onWindows) kill(-root);
  // Windows soon gives a dead process's id to another.
  else if (alive) spawnSync('taskkill', ['/pid', String(root), '/t', '/f'], { windowsHide: true });
  strays.forEach(kill);
}

/**
 * Ends the process group when Reprise is gone, even if it was killed outright: a shell waits on a pipe that closes
 * then. Windows puts children in a job that ends with their parent. Returns a function that calls the watch off.
 */
export function endGroupWithReprise(group: number): () => void {
  if (onWindows) return () => undefined;
  const watcher = spawn('/bin/sh', ['-c', 'read -r _; kill -s KILL -- "-$0"', String(group)], {
    detached: true,
    env: {},
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watcher.on('error', () => undefined).unref();
  return () => void watcher.kill('SIGKILL');
}
