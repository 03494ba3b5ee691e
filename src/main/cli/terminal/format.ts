// How runs and findings read in a terminal.
import { styleText } from 'node:util';
import type { Finding } from '../../messages/findings/index.ts';
import type { OpenWait } from '../../log/waits.ts';
import type { Execution } from '../../log/run-view.ts';
import { oneLine } from '../text.ts';

export function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(1)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const grouped = (number: number): string => String(number).replace(/\B(?=(\d{3})+$)/g, ',');

/** `3 › 1` for the execution `3#2/1#1`, with a chain's label between them if it has one. */
export const stepPath = (execution: string): string =>
  oneLine(decodeURIComponent(execution.replace(/#\d+/g, '').replaceAll(/[/:]/g, ' › ')), 100);

export function stepLabel({ id, title, pass }: Pick<Execution, 'id' | 'title' | 'pass'>): string {
  return `${stepPath(id)}. ${oneLine(title, 50)}${pass > 1 ? ` (pass ${pass})` : ''}`;
}

export function findingLine({ severity, step, path, message, code }: Finding): string {
  const place = step === undefined ? '' : `, step ${path ?? step}`;
  return `${severity}${place}: ${message} [${code}]`;
}

export function coloured(colour: Parameters<typeof styleText>[0], text: string): string {
  return styleText(colour, text, { stream: process.stderr });
}

/** A heading with its text indented below it. Empty if the text is. */
export function section(heading: string, text: string): string {
  return text && `${heading}\n${text.replace(/^(?=.)/gm, '  ')}`;
}

export function waitText({ until, events }: OpenWait): string {
  const ends = [
    ...events.map((name) => `for the event ${name}`),
    ...(until < Infinity ? [`${duration(Math.max(0, until - Date.now()))} more`] : []),
  ];
  return `waiting ${ends.join(', or ')}`;
}
