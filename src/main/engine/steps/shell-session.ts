import { z } from 'zod';
import { boolean, fields } from '../../chain/fields.ts';
import type { ProgramUse } from '../ports/programs.ts';
import { filledWord, localRunFields, refineNetwork } from '../programs/fields.ts';
import { checkLocalRun, localUse, runLocally } from '../programs/local-run.ts';
import { sha256Hex } from '../programs/sha256.ts';
import type { StepType } from '../step-type.ts';

const configSchema = fields(
  {
    commands: z.array(filledWord).min(1),
    shell: filledWord.default('/bin/sh'),
    stop_on_error: boolean.default(true),
    ...localRunFields,
  },
  ['commands', 'input_mapping', 'working_dir'],
).superRefine(refineNetwork);

type Config = z.output<typeof configSchema>;

function useOf(config: Config): ProgramUse & { text: string } {
  const lines = [...(config.stop_on_error ? ['set -e'] : []), ...config.commands];
  return { kind: 'shell', words: [config.shell, '-s'], text: `${lines.join('\n')}\n`, ...localUse(config) };
}

export const shellSessionStep: StepType<{ step_config: Config }> = {
  traits: { family: 'outside', format: 2 },
  blank: () => ({ step_config: { commands: [''], network: 'host' } }),
  schema: fields({ step_config: configSchema }),

  needs({ own: { step_config: config } }) {
    const use = useOf(config);
    return { references: use.feeds, programs: config.runtime === 'local' ? [use] : [] };
  },

  check: (step) => checkLocalRun(step.own.step_config),

  async run(step, context) {
    const config = step.own.step_config;
    const use = useOf(config);
    const data = {
      shell: config.shell,
      command_count: config.commands.length,
      script_sha256: await sha256Hex(use.text),
    };
    const start = { label: 'SHELL_SESSION', use, added: [], stdin: use.text, asks: false, data };
    return runLocally(step, config, start, context);
  },
};
