import { expect, onTestFinished, test, vi } from 'vitest';
import { createRunControl } from '../../../src/main/engine/run/control.ts';

test('steps get their turns in the order in which they asked, also when the run stops for breath', async () => {
  const control = createRunControl();
  const now = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 1000);
  onTestFinished(() => now.mockRestore());
  const order: number[] = [];
  const start = (step: number) => control.turn().then(() => order.push(step));
  await Promise.all([start(1).then(() => start(3)), start(2)]);
  expect(order).toEqual([1, 2, 3]);
});
