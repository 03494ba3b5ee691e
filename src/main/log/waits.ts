// What a run is waiting for, as its log tells it. So a restart begins no wait afresh.
import { topScope, type Scope } from './events.ts';
import type { Effect, Execution, RunView } from './run-view.ts';

export type WaitCondition =
  { type: 'after'; seconds: number } | { type: 'at'; timestamp: string } | { type: 'event'; name: string };

export interface OpenWait {
  execution: Execution;
  /** When its first timer runs out. Infinity if it has none. */
  until: number;
  events: string[];
}

const isWait = ({ call }: Effect): boolean => call.kind === 'wait';

/** When this pass first began to wait. */
export const waitingSince = ({ effects, startedAt }: Execution): number =>
  effects.find(isWait)?.startedAt ?? startedAt;

function dueTime(condition: WaitCondition, since: number): number {
  if (condition.type === 'event') return Infinity;
  return condition.type === 'at' ? Date.parse(condition.timestamp) : since + condition.seconds * 1000;
}

export const firstDueTime = (conditions: readonly WaitCondition[], since: number): number =>
  conditions.reduce((first, condition) => Math.min(first, dueTime(condition, since)), Infinity);

export const eventsAmong = (conditions: readonly WaitCondition[]): string[] => [
  ...new Set(conditions.flatMap((condition) => (condition.type === 'event' ? condition.name : []))),
];

export function openWaitOf(execution: Execution): OpenWait | undefined {
  const { call } = execution.effects.find((effect) => isWait(effect) && !effect.end) ?? {};
  if (call?.kind !== 'wait') return undefined;
  const conditions = call.request.conditions as WaitCondition[];
  return {
    execution,
    until: firstDueTime(conditions, waitingSince(execution)),
    events: eventsAmong(conditions),
  };
}

export const openWaits = ({ openEffects, executions }: RunView): OpenWait[] =>
  [...openEffects].filter(isWait).flatMap((effect) => {
    const execution = executions.get(effect.execution);
    return (execution && openWaitOf(execution)) ?? [];
  });

const allOfSome = <Item>(items: Item[], test: (item: Item) => boolean): boolean =>
  items.length > 0 && items.every(test);

/** Whether all that runs in a chain, at any depth, is waits. */
export function onlyWaits(view: RunView, scope: Scope = topScope): boolean {
  const running = view.chains
    .get(scope)
    ?.executions.filter(({ status, stale }) => status === 'running' && !stale);
  return allOfSome(running ?? [], (execution) => {
    if (execution.effects.some(({ end }) => !end)) return openWaitOf(execution) !== undefined;
    const going = execution.nested.filter((inner) => view.chains.get(inner)?.endedAt === undefined);
    return allOfSome(going, (inner) => onlyWaits(view, inner));
  });
}
