import { useQuery } from '@tanstack/react-query';
import type { ComponentProps, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform, type Inputs, type Outputs } from '../../api/client.ts';
import { confirm } from '../../components/dialog.tsx';
import { Field, Input, Select } from '../../components/field.tsx';
import { Card, Section } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import styles from './settings.module.css';

type SetUp = Outputs['tools']['settings']['get'];

const change = (changes: Inputs['tools']['settings']['set']): void =>
  perform(() => client.tools.settings.set(changes));

/** Saves on Enter or when it is left, if its text is new and valid. */
function SavedInput({
  value,
  onSave,
  ...rest
}: ComponentProps<typeof Input> & { value: string; onSave: (text: string) => void }): ReactNode {
  return (
    <Input
      key={value}
      className={styles.choice}
      defaultValue={value}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
      onBlur={({ target }) => {
        if (target.value === value) return;
        if (target.checkValidity()) onSave(target.value.trim());
        if (!target.checkValidity() || target.type === 'password') target.value = value;
      }}
      {...rest}
    />
  );
}

function Limit({
  name,
  min,
  max,
  settings,
}: {
  name: 'searchHits' | 'maxTextLength' | 'pythonSeconds';
  min: number;
  max: number;
  settings: SetUp['settings'];
}): ReactNode {
  const { t } = useTranslation('settings');
  return (
    <Field inline label={t(`builtIn.${name}`)} hint={t('builtIn.range', { min, max })}>
      <SavedInput
        type="number"
        required
        min={min}
        max={max}
        value={String(settings[name])}
        onSave={(text) => change({ [name]: Number(text) })}
      />
    </Field>
  );
}

function Web({ settings, providers, hasSearchKey }: SetUp): ReactNode {
  const { t } = useTranslation(['settings', 'common']);
  const provider = providers.find(({ name }) => name === settings.searchProvider);
  const keyStore = useQuery(
    api.models.keyStore.queryOptions({ staleTime: 'static', enabled: provider !== undefined }),
  ).data;
  const keyPlace = keyStore?.available === false ? 'memory' : 'store';
  return (
    <Card>
      <Field inline label={t('builtIn.provider')} hint={t('builtIn.providerHint')}>
        <Select
          className={styles.choice}
          value={settings.searchProvider ?? ''}
          options={[
            { value: '', label: t('common:none') } as const,
            ...providers.map(({ name }) => ({
              value: name,
              label: name === 'searxng' ? 'SearXNG' : name.replace(/^./, (first) => first.toUpperCase()),
            })),
          ]}
          onChange={(name) => change({ searchProvider: name || null })}
        />
      </Field>
      {provider?.keyVariable === null && (
        <Field inline label={t('builtIn.address')} hint={t('builtIn.addressHint')}>
          <SavedInput
            placeholder="http://localhost:8888"
            value={settings.searchAddress ?? ''}
            onSave={(text) => change({ searchAddress: text || null })}
          />
        </Field>
      )}
      {provider?.keyVariable && (
        <Field
          inline
          label={t('endpoint.key')}
          hint={t(`builtIn.keyIn.${keyPlace}`, { variable: provider.keyVariable })}
        >
          <SavedInput
            type="password"
            value=""
            placeholder={hasSearchKey ? t('builtIn.keyKept') : undefined}
            onSave={(key) =>
              perform(() => client.tools.settings.setSearchKey({ provider: provider.name, key, keyPlace }))
            }
          />
        </Field>
      )}
      {provider && <Limit name="searchHits" min={1} max={20} settings={settings} />}
      <Limit name="maxTextLength" min={200} max={200_000} settings={settings} />
      <Field inline label={t('builtIn.caFile')} hint={t('builtIn.caFileHint')}>
        <SavedInput value={settings.caFile ?? ''} onSave={(text) => change({ caFile: text || null })} />
      </Field>
    </Card>
  );
}

const pythonPlaces = ['docker', 'sandbox', 'own'] as const;

function Python({ settings, python, docker }: SetUp): ReactNode {
  const { t } = useTranslation(['settings', 'programs']);
  const contained = settings.sandboxedPython ? 'sandbox' : 'docker';
  const place = settings.unsandboxedPython ? 'own' : contained;
  function choose(chosen: (typeof pythonPlaces)[number]): void {
    const run = (): void =>
      change({ sandboxedPython: chosen === 'sandbox', unsandboxedPython: chosen === 'own' });
    if (chosen !== 'own') return run();
    confirm({
      title: t('builtIn.unsandboxedTitle'),
      description: t('builtIn.unsandboxedQuestion'),
      action: t('builtIn.allow'),
      danger: true,
      run,
    });
  }
  return (
    <Card>
      <Field inline label={t('builtIn.python')} hint={python ?? t('builtIn.noPython')}>
        <SavedInput
          placeholder={t('builtIn.automatic')}
          value={settings.python ?? ''}
          onSave={(text) => change({ python: text || null })}
        />
      </Field>
      <Field
        inline
        label={t('programs:python.place')}
        hint={t(`programs:python.hint.${place === 'docker' && !docker ? 'noDocker' : place}`)}
      >
        <Select
          className={styles.choice}
          value={place}
          options={pythonPlaces.map((value) => ({ value, label: t(`programs:python.${value}`) }))}
          onChange={choose}
        />
      </Field>
      <Limit name="pythonSeconds" min={5} max={600} settings={settings} />
    </Card>
  );
}

export function BuiltInSettings(): ReactNode {
  const { t } = useTranslation('settings');
  const setUp = useQuery(api.tools.settings.get.queryOptions());
  return (
    <Loaded query={setUp}>
      {(loaded) => (
        <>
          <Section title={t('builtIn.web')}>
            <Web {...loaded} />
          </Section>
          <Section title="Python">
            <Python {...loaded} />
          </Section>
        </>
      )}
    </Loaded>
  );
}
