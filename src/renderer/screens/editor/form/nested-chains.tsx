import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { objectOrEmpty } from '../../../../main/chain/care.ts';
import { blankNestedChain } from '../../../../main/chain/editing/blanks.ts';
import { withKeyRenamed, type Path } from '../../../../main/chain/editing/paths.ts';
import { stepsOf } from '../../../../main/chain/editing/steps.ts';
import { isJsonObject } from '../../../../main/chain/json.ts';
import { StatusIcon } from '../../../components/status.tsx';
import { useEditor, useValue } from '../context.ts';
import { goTo } from '../place.ts';
import { problemsWithin, worstOf } from '../problems.ts';
import { KeyInput } from './key-input.tsx';
import styles from './form.module.css';
import { AddButton, Block, RemoveButton } from './frame.tsx';
import { useWording } from '../../../components/steps/wording.ts';

const titlesShown = 4;

/** Opens a nested chain in the editor, starting it if it is missing. */
function Doorway({ path }: { path: Path }): ReactNode {
  const { t } = useTranslation(['editor', 'common']);
  const [chain, set] = useValue(path);
  const steps = stepsOf(chain);
  const worst = steps.length > 0 && worstOf(problemsWithin(useEditor().problems, path));
  function enter(): void {
    if (!isJsonObject(chain)) set(blankNestedChain());
    goTo({ scope: path, step: steps[0]?.number });
  }
  return (
    <button type="button" className={styles.doorway} onClick={enter}>
      <strong>{steps.length > 0 ? t('nested.open', { count: steps.length }) : t('nested.start')}</strong>
      <span>
        {steps
          .slice(0, titlesShown)
          .map(({ title }) => title)
          .join(', ')}
      </span>
      {worst && <StatusIcon status={worst} />}
      <ChevronRight />
    </button>
  );
}

export function SubChain({ name, path }: { name: string; path: Path }): ReactNode {
  return (
    <Block path={path} name={name}>
      <Doorway path={path} />
    </Block>
  );
}

export function NamedChains({ name: key, path }: { name: string; path: Path }): ReactNode {
  const { t } = useTranslation('editor');
  const label = useWording().label(key);
  const [value, set] = useValue(path);
  const chains = objectOrEmpty(value);
  const names = Object.keys(chains);
  return (
    <Block path={path} name={key}>
      {names.map((name, index) => {
        const own = `${label} ${index + 1}`;
        return (
          <div key={index} className={styles.item}>
            <div className={styles.itemControls}>
              <KeyInput
                label={t('form.nameOf', { label: own })}
                name={name}
                taken={names}
                onRename={(to) => set(withKeyRenamed(chains, name, to), 'typed')}
              />
              <Doorway path={[...path, name]} />
            </div>
            <RemoveButton
              label={own}
              onRemove={() => set(Object.fromEntries(Object.entries(chains).toSpliced(index, 1)))}
            />
          </div>
        );
      })}
      <AddButton
        label={label}
        disabled={names.includes('')}
        onAdd={() => set({ ...chains, '': blankNestedChain() })}
      />
    </Block>
  );
}
