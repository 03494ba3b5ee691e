import { useTranslation } from 'react-i18next';
import { fields } from '../../locales/fields.en.ts';
import { steps } from '../../locales/steps.en.ts';

interface Wording {
  /** `owner` is the step's type or the key of the group, for a key that means something else there. */
  label: (key: string, owner?: string) => string;
  help: (key: string, owner?: string) => string | undefined;
  choice: (value: string, key: string, owner?: string) => string;
}

function keyFor<Table extends object>(
  table: Table,
  key: string,
  owner?: string,
): (keyof Table & string) | undefined {
  return [`${owner}/${key}`, key].find((one): one is keyof Table & string => Object.hasOwn(table, one));
}

/** The words for a chain's keys and values. What has none is shown as it is written. */
export function useWording(): Wording {
  const { t } = useTranslation(['fields', 'steps']);
  return {
    label(key, owner) {
      const known = keyFor(fields.labels, key, owner);
      if (known) return t(`labels.${known}`);
      const common = keyFor(steps.keys, key);
      return common ? t(`steps:keys.${common}`) : key;
    },
    help(key, owner) {
      const known = keyFor(fields.help, key, owner);
      return known && t(`help.${known}`);
    },
    choice(value, key, owner) {
      const known = keyFor(fields.choices, value, `${owner}/${value}` in fields.choices ? owner : key);
      return known ? t(`choices.${known}`) : value;
    },
  };
}
