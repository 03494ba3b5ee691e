import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { deleteItems, emptyBin } from '../../../src/main/app/housekeeping/index.ts';
import { giveApprovals } from '../../../src/main/app/approvals/manage.ts';
import { chainApprovals } from '../../../src/main/app/preflight/approvals.ts';
import { preflight } from '../../../src/main/app/preflight/index.ts';
import { tempFolder } from '../../support/app.ts';
import { appWithChain, inLine, runToEnd, typedStep } from '../../support/runs.ts';
import type { Script } from '../../support/scripted-model.ts';

const skillWith = (instructions: string) =>
  tempFolder({ 'SKILL.md': `---\nname: notes\ndescription: Keeps notes\n---\n${instructions}` });

/** The first step writes a file, and the second reads the copy that it is given. */
const writeThenRead: Script = ({ body, text }) => {
  const last = body.messages.at(-1);
  if (last.role === 'tool') return last.content;
  const call = text.includes('Write it')
    ? { name: 'write_file', arguments: { filename: 'note.txt', content: 'Kept words' } }
    : { name: 'read_file', arguments: { path: '/workspace/in/note.txt' } };
  return { calls: [call] };
};

it('lets reruns use the files of the skill steps that they reuse, for as long as one of them is kept', async () => {
  const agent = { skill: skillWith('Be brief.'), execution_mode: 'llm_agent' };
  const { app, chain } = await appWithChain(
    inLine(
      typedStep(1, 'agent_skill', { ...agent, task: 'Write it', output_file_key: 'note' }),
      typedStep(2, 'agent_skill', {
        ...agent,
        task: 'Read it',
        input_mapping: { note: '$memory.agent_skill.note' },
      }),
    ),
    { script: writeThenRead },
  );
  await giveApprovals(app, chain, await chainApprovals(app, chain));
  const remove = (...runs: string[]) => deleteItems(app, { chains: [], runs });
  const rerunOf = async (rerun: string) => {
    const { summary, answer } = await runToEnd(app, { rerun, fromStep: 2 });
    expect([summary.status, answer]).toEqual(['succeeded', expect.stringContaining('Kept words')]);
    return summary.id;
  };

  const first = (await runToEnd(app, { chain })).summary.id;
  const second = await rerunOf(first);
  remove(first);
  await emptyBin(app);
  const third = await rerunOf(second);

  remove(second, third);
  await emptyBin(app, { chains: [], runs: [second] });
  expect(readdirSync(join(app.home, 'workspaces'))).toContain(first);
  await emptyBin(app);
  expect(readdirSync(join(app.home, 'workspaces'))).toEqual([]);
});

it("counts a skill's instructions in the estimate, or says that it could not", async () => {
  const estimateWith = async (skill: string) => {
    const { app, chain } = await appWithChain([
      typedStep(1, 'agent_skill', { skill, task: 'Go', execution_mode: 'llm' }),
    ]);
    return (await preflight(app, { chain })).estimate;
  };
  const short = await estimateWith(skillWith('Be brief.'));
  const long = await estimateWith(skillWith('Keep each note short and plain. '.repeat(200)));
  expect(long.promptTokens.least - short.promptTokens.least).toBeGreaterThan(400);

  const absent = await estimateWith(join(tempFolder(), 'absent'));
  const isUncounted = ({ assumptions }: typeof absent) =>
    assumptions.some(({ code }) => code === 'assumed-no-skill-text');
  expect([isUncounted(long), isUncounted(absent)]).toEqual([false, true]);
});
