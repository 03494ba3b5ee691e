import { FileJson, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { WrittenStep } from '../../../main/chain/editing/steps.ts';
import type { Json } from '../../../main/chain/json.ts';
import { Badge } from '../../components/badge.tsx';
import { Button, LinkButton } from '../../components/button.tsx';
import { Dialog, showDialog } from '../../components/dialog.tsx';
import { Item, Muted, PageBody, Row } from '../../components/layout.tsx';
import { withSecretsMasked } from '../../components/steps/settings-of.ts';
import { StepList } from '../../components/steps/step-list.tsx';
import { StepSettings } from '../../components/steps/step-settings.tsx';
import { stepTypeIcon, useStepTypes } from '../../components/steps/step-types.tsx';
import { TextBlock } from '../../components/text-block.tsx';
import { paths, setQuery, useRoute } from '../../lib/route.ts';
import styles from './chain.module.css';

interface StepsTabProps {
  chainId: string;
  document: Json;
  steps: WrittenStep[];
}

const mostLinks = 20;

export function StepsTab({ chainId, document, steps }: StepsTabProps): ReactNode {
  const { t } = useTranslation(['library', 'steps', 'common']);
  const describe = useStepTypes();
  const chosen = useRoute().query.get('step');
  const step = steps.find(({ number }) => String(number) === chosen) ?? steps[0];
  if (!step) return null;
  const select = (number: number): void => setQuery({ chain: chainId, step: number });
  const { name, description } = describe(step.type);
  const earlier = steps.filter(({ number }) => step.dependencies.includes(number));

  function showJson(): void {
    showDialog((close) => (
      <Dialog title={t('json.title')} description={t('json.masked')} wide onClose={close}>
        <TextBlock mono text={JSON.stringify(withSecretsMasked(document), null, 2)} />
      </Dialog>
    ));
  }

  return (
    <div className={styles.steps}>
      <div className={styles.stepList}>
        <StepList steps={steps} selected={step.number} onSelect={select} />
        <Button variant="ghost" size="sm" icon={FileJson} onClick={showJson}>
          {t('json.show')}
        </Button>
      </div>
      <PageBody key={step.number} wide>
        <Item
          title={
            <>
              <h3>{step.title || t('steps:step', { number: step.number })}</h3>
              <Badge icon={stepTypeIcon(step.type)}>{name}</Badge>
            </>
          }
          detail={description}
          actions={
            <LinkButton size="sm" icon={Pencil} href={paths.editor(chainId, { step: step.number })}>
              {t('common:edit')}
            </LinkButton>
          }
        >
          {earlier.length > 0 && (
            <Row gap={1}>
              <Muted>{t('steps:follows')}</Muted>
              {earlier.slice(0, mostLinks).map(({ number, title }) => (
                <button key={number} type="button" className={styles.stepLink} onClick={() => select(number)}>
                  {number}. {title}
                </button>
              ))}
              {earlier.length > mostLinks && '…'}
            </Row>
          )}
        </Item>
        <StepSettings step={step} />
      </PageBody>
    </div>
  );
}
