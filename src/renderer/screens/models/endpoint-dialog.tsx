import { useMutation, useQuery } from '@tanstack/react-query';
import { ChevronDown, RotateCw } from 'lucide-react';
import { useState, type ChangeEvent, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { Button } from '../../components/button.tsx';
import { Dialog, showDialog } from '../../components/dialog.tsx';
import { Field, Input } from '../../components/field.tsx';
import { Picker } from '../../components/picker.tsx';
import { Callout } from '../../components/status.tsx';
import { useFormat } from '../../lib/format.ts';
import styles from '../settings/settings.module.css';
import {
  accessOf,
  dialectOf,
  draftFrom,
  draftOf,
  freeName,
  hasMoved,
  probeOf,
  withAddress,
  type Endpoint,
  type EndpointDraft,
  type Preset,
} from './endpoint-draft.ts';
import { MoreFields, VendorFields } from './endpoint-extras.tsx';
import { Providers } from './providers.tsx';
import { TrialResult } from './trial-result.tsx';

/** Choosing a model on one screen: the server, its key, the model. With `saved`, changing that endpoint. */
export function showEndpointDialog(saved?: Endpoint): void {
  showDialog((close) => <EndpointDialog saved={saved} onClose={close} />);
}

const leaveListAlone = new Set(['name', 'reasoningEffort', 'replyLimit']);
/** The form may be taller than the screen, and what comes of a button is shown at its end. */
const reveal = (element: HTMLElement | null): void => {
  element?.scrollIntoView({ block: 'nearest' });
};
const quietly = { meta: { showsOwnError: true } };

function EndpointDialog({ saved, onClose }: { saved?: Endpoint; onClose: () => void }): ReactNode {
  const { t } = useTranslation(['settings', 'common']);
  const format = useFormat();
  const [origin, setOrigin] = useState(saved && draftOf(saved));
  const [draft, setDraft] = useState(origin);
  const { endpoints = [], presets = [] } = useQuery(api.models.overview.queryOptions()).data ?? {};
  const keyStore = useQuery(api.models.keyStore.queryOptions({ staleTime: 'static' })).data;
  const list = useMutation(api.models.list.mutationOptions(quietly));
  const trial = useMutation(api.models.test.mutationOptions(quietly));
  const save = useMutation({ mutationFn: store, onSuccess: onClose, ...quietly });

  async function store(final: EndpointDraft): Promise<void> {
    const common = {
      ...accessOf(final, saved),
      baseUrl: final.baseUrl,
      model: final.model,
      reasoningEffort: final.reasoningEffort ?? null,
      replyLimit: final.replyLimit ?? null,
      keyPlace: keyStore?.available === false ? 'memory' : 'store',
    } as const;
    if (saved) return client.models.change({ ...common, endpoint: saved.name, name: final.name });
    return client.models.add({ ...common, name: freeName(final, endpoints), makeDefault: true });
  }

  /** Only on the user's word: asking as they type would send the key to every half-typed address. */
  function findModels(at: EndpointDraft): void {
    list.mutate(probeOf(at, saved), {
      onSuccess: ([first, second]) =>
        first && !second && setDraft((now) => now && { ...now, model: now.model || first.id }),
    });
  }

  function change(next: EndpointDraft, keepsList = false): void {
    setDraft(next);
    trial.reset();
    save.reset();
    if (!keepsList) list.reset();
  }

  function choose(preset?: Preset): void {
    setOrigin(draftFrom(preset));
    change(draftFrom(preset));
    if (preset && !preset.needsKey) findModels(draftFrom(preset));
  }

  function fields(current: EndpointDraft): ReactNode {
    const bind = (
      name: 'key' | 'model',
    ): { value: string; onChange: (event: ChangeEvent<HTMLInputElement>) => void } => ({
      value: current[name],
      onChange: (event) => change({ ...current, [name]: event.target.value }, name === 'model'),
    });
    const losesKey = saved !== undefined && saved.key !== 'none' && hasMoved(current, saved);
    const hasKey = !losesKey && (saved?.key === 'store' || saved?.key === 'memory');
    const models = list.data ?? [];
    const dialect = dialectOf(current, saved);
    const extras = {
      dialect,
      draft: current,
      onChange: (changed: Partial<EndpointDraft>) =>
        change(
          { ...current, ...changed },
          Object.keys(changed).every((name) => leaveListAlone.has(name)),
        ),
    };
    return (
      <>
        <div className={styles.pair}>
          <Field label={t('endpoint.address')}>
            <Input
              required
              placeholder={current.preset?.example ?? 'https://example.com/v1'}
              value={current.baseUrl}
              onChange={(event) => change(withAddress(current, event.target.value, origin ?? current))}
            />
          </Field>
          <Field
            label={t(dialect === 'gigachat' ? 'endpoint.authorizationKey' : 'endpoint.key')}
            hint={t(keyStore?.available === false ? 'endpoint.noKeyStore' : 'endpoint.keyHint')}
          >
            <Input
              type="password"
              placeholder={hasKey && !current.dropsKey ? t('endpoint.keyKept') : undefined}
              {...bind('key')}
            />
          </Field>
        </div>
        {losesKey && !current.key && !current.keyVariable && (
          <Callout tone="warning">{t('endpoint.keyLost')}</Callout>
        )}
        <VendorFields {...extras} />
        <Field
          label={t(dialect === 'azure' ? 'endpoint.deployment' : 'endpoint.model')}
          error={list.error && errorText(list.error)}
          hint={list.data && t('endpoint.found', { count: models.length })}
        >
          <Input {...bind('model')} />
          {models.length > 0 ? (
            <Picker
              label={t('endpoint.findModel')}
              options={models.map(({ id, window }) => ({
                value: id,
                detail: window ? format.compact(window) : undefined,
                checked: id === current.model,
              }))}
              onPick={(model) => change({ ...current, model }, true)}
            >
              <Button icon={ChevronDown}>{t('endpoint.choose')}</Button>
            </Picker>
          ) : (
            dialect !== 'azure' && (
              <Button
                icon={RotateCw}
                busy={list.isPending}
                disabled={!current.baseUrl}
                onClick={() => findModels(current)}
              >
                {t('endpoint.listModels')}
              </Button>
            )
          )}
        </Field>
        <MoreFields {...extras} hasKey={hasKey} />
      </>
    );
  }

  const failure = save.error ?? trial.error;
  return (
    <Dialog
      wide
      title={saved ? saved.name : t('endpoint.title')}
      description={!saved && t('endpoint.hint')}
      onClose={onClose}
      actions={
        <Button
          busy={trial.isPending}
          disabled={!draft?.baseUrl}
          onClick={() => draft && trial.mutate({ ...probeOf(draft, saved), model: draft.model || undefined })}
        >
          {t('models.test')}
        </Button>
      }
      submit={{
        label: t(saved ? 'common:save' : 'endpoint.use'),
        busy: save.isPending,
        disabled: !draft?.baseUrl || !draft.model,
        run: () => draft && save.mutate(draft),
      }}
    >
      {!saved && <Providers presets={presets} onChoose={choose} />}
      {draft && fields(draft)}
      {trial.data && (
        <div ref={reveal}>
          <TrialResult trial={trial.data} />
        </div>
      )}
      {failure && (
        <div ref={reveal}>
          <Callout tone="danger">{errorText(failure)}</Callout>
        </div>
      )}
    </Dialog>
  );
}
