import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { listOrEmpty } from '../../main/chain/json.ts';
import { Row } from '../components/layout.tsx';
import { Code } from '../components/text-block.tsx';
import { Labelled } from '../screens/run/step/calls.tsx';
import { asText, fieldsOf, type PassProps } from '../screens/run/step/props.ts';

export function DiscoveryResult({ execution }: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const names = listOrEmpty(fieldsOf(execution).tool_names).map(asText);
  return (
    <Labelled label={t('discovery', { count: names.length })}>
      <Row>
        {names.map((name) => (
          <Code key={name}>{name}</Code>
        ))}
      </Row>
    </Labelled>
  );
}
