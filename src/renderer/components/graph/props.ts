import type { WrittenStep } from '../../../main/chain/editing/steps.ts';
import type { Status } from '../status.tsx';

export interface StepGraphProps {
  /** From `listedSteps`. Keep the array between renders: a new one is laid out afresh. */
  steps: readonly WrittenStep[];
  /** By step number: how a step ran, or its worst finding. */
  states?: ReadonlyMap<number, Status>;
  /** By step number: a few words in place of the type's name, such as a duration. */
  captions?: ReadonlyMap<number, string>;
  selected?: number;
  onSelect?: (step: number) => void;
  /** With this, dragging from one step to another makes the second depend on the first. */
  onConnect?: (from: number, to: number) => void;
  /** With this, a click on a dependency removes it. */
  onDisconnect?: (from: number, to: number) => void;
  /** Fills its parent, and the wheel pans it. Otherwise it is as tall as it needs, and the wheel scrolls the page. */
  fill?: boolean;
}
