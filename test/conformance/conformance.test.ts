// A chain that works in CARL gives the same results here. Each case goes through the real command.
import { describe, expect, test } from 'vitest';
import { hasPython, onWindows } from '../support/outside.ts';
import { caseGroups } from './case.ts';
import { asExpected } from './compare.ts';
import { play } from './play.ts';

const posixGroups = ['agent-skill', 'command', 'shell-session', 'command-plan', 'claude-code', 'codex'];

// Side by side, because most of the time goes on waiting out the cases' delays and time limits.
describe.concurrent.for(caseGroups)('$group', ({ group, cases }) => {
  const lacksMeans = (onWindows && posixGroups.includes(group)) || (group === 'agent-skill' && !hasPython);
  test.skipIf(lacksMeans).for(cases)('$name', (given, context) => play(given, 'tools.mjs', context));
});

describe.concurrent.skipIf(!hasPython)('tool, written in Python', () => {
  const { cases } = caseGroups.find(({ group }) => group === 'tool')!;
  // A Python tool cannot emit an event.
  const portable = cases.filter(({ chain }) => !JSON.stringify(chain).includes('"tool_name":"emit"'));
  test.for(portable)('$name', (given, context) => play(given, 'tools.py', context));
});

test.for([
  [{ steps: [{ result: 'a' }] }, { steps: [{ result: 'b' }] }],
  [{ steps: ['a', 'b'] }, { steps: ['*'] }],
  [{ steps: [] }, { steps: ['*'] }],
  [{ memory: { default: { kept: 1, stray: 2 } } }, { memory: { default: { kept: 1 } } }],
  [{}, { outcome: 'succeeded' }],
])('the comparison tells %j from %j', ([actual, expected]) => {
  expect(asExpected(actual, expected)).not.toEqual(expected);
});
