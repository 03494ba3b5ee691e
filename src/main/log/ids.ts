// How executions and nested chains are named. Runs store these names, and none of them depends on timing.
import type { ExecutionId, Scope } from './events.ts';

export const executionId = (scope: Scope, step: number, pass: number): ExecutionId =>
  `${scope && `${scope}/`}${step}#${pass}`;

/** `3#2` for a step's only chain, and `3#2:part%201` for one with a label. */
export const nestedScope = (holder: ExecutionId, label: string | undefined): Scope =>
  label === undefined ? holder : `${holder}:${encodeURIComponent(label.toWellFormed())}`;

const labelAtEnd = /:([^/]*)$/;

/** The execution that runs a nested chain. */
export const holderOf = (scope: Scope): ExecutionId => scope.replace(labelAtEnd, '');

export function labelOf(scope: Scope): string | undefined {
  const encoded = labelAtEnd.exec(scope)?.[1];
  return encoded && decodeURIComponent(encoded);
}

/** The step of the top chain that an execution is, or lies in. */
export const topStepOf = (id: ExecutionId): number => Number.parseInt(id);
