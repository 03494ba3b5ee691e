// A plan is a choice of one of the user's own commands, with its arguments.
import { objectOrEmpty } from '../../chain/care.ts';
import { isJsonObject, own, type Json, type JsonObject } from '../../chain/json.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import { readSchema, type Validator } from '../json-schema/index.ts';
import type { OwnCommand } from '../ports/programs.ts';
import { inOneLine } from '../prompts/ask-for-value.ts';
import { compactJson } from '../python/text.ts';
import type { StepContext } from '../step-context.ts';
import { sha256Hex } from './sha256.ts';
import { valueText } from './words.ts';

export function commandWithId(commands: readonly OwnCommand[], id: string): OwnCommand {
  const command = commands.find((each) => each.id === id);
  if (!command) throw new RepriseError('own-command-undefined', { id });
  return command;
}

const parameterNames = ({ parameters }: OwnCommand): string[] =>
  Object.keys(objectOrEmpty(parameters.properties));

export async function argumentValidator(command: OwnCommand): Promise<Validator> {
  const { validate, fault } = await readSchema(command.parameters);
  if (!validate) throw new RepriseError('own-command-schema-invalid', { id: command.id, fault });
  return async (value, ...means) => {
    const strangers = Object.keys(objectOrEmpty(value)).filter(
      (name) => !parameterNames(command).includes(name),
    );
    if (strangers.length === 0) return validate(value, ...means);
    return [message('plan-argument-unknown', { id: command.id, names: strangers.join(', ') })];
  };
}

export const identityOf = ({ id, revision, fingerprint }: OwnCommand): JsonObject => ({
  capability_id: id,
  capability_revision: revision,
  capability_fingerprint: fingerprint,
});

export const argumentsHash = (given: JsonObject): Promise<string> => sha256Hex(compactJson(given));

/** Trusts nothing in the plan, which may have come from an earlier run or with the chain itself. */
export async function readPlan(
  source: string,
  allowedIds: readonly string[],
  context: StepContext,
): Promise<{ command: OwnCommand; added: string[] }> {
  const plan = objectOrEmpty(context.resolve(source));
  const { capability_id: id, arguments: given } = plan;
  if (typeof id !== 'string' || !isJsonObject(given)) throw new RepriseError('plan-missing', { source });
  if (!allowedIds.includes(id)) throw new RepriseError('plan-command-unlisted', { id });

  const command = commandWithId(await context.ports.programs.ownCommands(), id);
  const expected = { ...identityOf(command), arguments_sha256: await argumentsHash(given) };
  if (Object.entries(expected).some(([key, value]) => plan[key] !== value))
    throw new RepriseError('plan-outdated', { id });
  const faults = await (await argumentValidator(command))(given, context.ports.patterns, context.signal);
  if (faults.length > 0) throw new RepriseError('plan-arguments-unfit', { id, faults: inOneLine(faults) });

  const items = (value: Json | undefined): Json[] => (value === undefined ? [] : [value].flat());
  return {
    command,
    added: parameterNames(command).flatMap((name) => items(own(given, name)).map(valueText)),
  };
}
