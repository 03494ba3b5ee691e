import { useStore } from '@nanostores/react';
import type { LucideIcon } from 'lucide-react';
import { atom } from 'nanostores';
import { useEffect, useId } from 'react';
import { chordOf, isTyping } from './shortcuts.ts';

/** Something the user can do. The same object serves a menu, the palette and a shortcut. */
export interface Command {
  label: string;
  icon?: LucideIcon;
  shortcut?: string;
  danger?: boolean;
  disabled?: boolean;
  run: () => void;
}

interface CommandGroup {
  heading: string;
  commands: readonly Command[];
  /** Commands of the whole app come after those of the screen, and yield a shortcut to them. */
  global: boolean;
}

const groups = atom<ReadonlyMap<string, CommandGroup>>(new Map());

const inOrder = (all: ReadonlyMap<string, CommandGroup>): CommandGroup[] =>
  [...all.values()].sort((left, right) => Number(left.global) - Number(right.global));

/** Puts commands in the palette and binds their shortcuts, for as long as the component is shown. */
export function useCommands(heading: string, commands: readonly Command[], { global = false } = {}): void {
  const id = useId();
  useEffect(() => {
    const enabled = commands.filter((command) => !command.disabled);
    groups.set(new Map(groups.get()).set(id, { heading, commands: enabled, global }));
  });
  useEffect(() => () => groups.set(new Map([...groups.get()].filter(([key]) => key !== id))), [id]);
}

/** A component that calls this must not also call `useCommands`, or it would render for ever. */
export function useCommandGroups(): CommandGroup[] {
  return inOrder(useStore(groups)).filter((group) => group.commands.length > 0);
}

const textEditing = /^mod\+(shift\+)?([acvxyz]|delete|arrow\w+)$/;

function belongsToTarget(chord: string, target: EventTarget | null): boolean {
  if (target instanceof Element && target.closest('[role=dialog], [role=alertdialog], [role=menu]'))
    return true;
  return isTyping(target) && (!chord.startsWith('mod+') || textEditing.test(chord));
}

export function listenForShortcuts(): void {
  let previous = { chord: '', at: 0 };
  addEventListener('keydown', (event) => {
    const chord = chordOf(event);
    if (event.defaultPrevented || event.isComposing || belongsToTarget(chord, event.target)) return;
    const commands = inOrder(groups.get()).flatMap((group) => group.commands);
    const bound = (shortcut: string): Command | undefined =>
      commands.find((one) => one.shortcut === shortcut);
    const follows = event.timeStamp - previous.at < 1200;
    const command = (follows ? bound(`${previous.chord} ${chord}`) : undefined) ?? bound(chord);
    previous = { chord: command ? '' : chord, at: event.timeStamp };
    if (!command) return;
    event.preventDefault();
    // A key that is held down must not start ten runs, or delete ten chains.
    if (!event.repeat) command.run();
  });
}
