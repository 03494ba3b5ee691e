import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client.ts';
import { Dialog } from '../../components/dialog.tsx';
import { Field, Input } from '../../components/field.tsx';
import styles from '../settings/settings.module.css';
import type { ModelFacts } from './trial-result.tsx';

interface FactsDialogProps {
  /** Left out, the server that runs use. */
  endpoint?: string;
  model: string;
  known?: ModelFacts;
  onClose: () => void;
}

/** The user's own context size and prices for a model. */
export function FactsDialog({ endpoint, model, known, onClose }: FactsDialogProps): ReactNode {
  const { t } = useTranslation(['settings', 'common']);
  const ownPrice = known?.priceSource === 'user' ? known.price : null;
  const [window, setWindow] = useState(known?.windowSource === 'user' ? String(known.window) : '');
  const [input, setInput] = useState(ownPrice?.input.toString() ?? '');
  const [output, setOutput] = useState(ownPrice?.output.toString() ?? '');
  const save = useMutation(api.models.setFacts.mutationOptions({ onSuccess: onClose }));
  const hasPrice = input !== '' || output !== '';
  // With nothing known of the old values, an empty field must not wipe one.
  const unset = known ? null : undefined;
  const price = { type: 'number', min: 0, step: 'any', required: hasPrice };

  return (
    <Dialog
      title={model}
      description={t('facts.hint')}
      onClose={onClose}
      submit={{
        label: t('common:save'),
        busy: save.isPending,
        run: () =>
          save.mutate({
            endpoint,
            model,
            window: window ? Number(window) : unset,
            price: hasPrice ? { ...ownPrice, input: Number(input), output: Number(output) } : unset,
          }),
      }}
    >
      <div className={styles.pair}>
        <Field label={t('facts.input')} hint={t('facts.perMillion')}>
          <Input
            {...price}
            placeholder={known?.price?.input.toString()}
            value={input}
            onChange={(event) => setInput(event.target.value)}
          />
        </Field>
        <Field label={t('facts.output')} hint={t('facts.perMillion')}>
          <Input
            {...price}
            placeholder={known?.price?.output.toString()}
            value={output}
            onChange={(event) => setOutput(event.target.value)}
          />
        </Field>
      </div>
      <Field label={t('facts.window')}>
        <Input
          type="number"
          min={1}
          placeholder={known?.window?.toString()}
          value={window}
          onChange={(event) => setWindow(event.target.value)}
        />
      </Field>
    </Dialog>
  );
}
