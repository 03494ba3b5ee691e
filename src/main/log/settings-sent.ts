import type { ModelSettings } from '../chain/model-settings.ts';
import type { Effect, RunView } from './run-view.ts';

type SettingsSent = { [Name in keyof ModelSettings]: NonNullable<ModelSettings[Name]>[] };

function modelThatAnswered({ end }: Effect): string | undefined {
  const standIn = end?.reply?.notes?.find(({ code }) => code === 'model-mapped')?.params.to;
  return typeof standIn === 'string' ? standIn : undefined;
}

/** Every value that a run's requests carried. A chain's or a step's own settings outrank those of the run. */
export function settingsSent({ effects }: RunView): SettingsSent {
  const sent = [...effects.values()].flatMap((effect) => {
    const { call } = effect;
    return call.kind === 'model'
      ? { ...call.settings, model: modelThatAnswered(effect) ?? call.settings.model }
      : [];
  });
  const valuesOf = <Name extends keyof ModelSettings>(name: Name): NonNullable<ModelSettings[Name]>[] => [
    ...new Set(sent.flatMap((settings: ModelSettings) => settings[name] ?? [])),
  ];
  return {
    model: valuesOf('model'),
    temperature: valuesOf('temperature'),
    max_tokens: valuesOf('max_tokens'),
  };
}
