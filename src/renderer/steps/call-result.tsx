import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { objectOrEmpty } from '../../main/chain/care.ts';
import { Card, Item, Stack } from '../components/layout.tsx';
import { withSecretsMasked } from '../components/steps/settings-of.ts';
import { Code } from '../components/text-block.tsx';
import { Labelled } from '../screens/run/step/calls.tsx';
import type { PassProps } from '../screens/run/step/props.ts';
import { Structure } from '../screens/run/step/readable.tsx';
import { DataResult, TextResult } from './data-result.tsx';

function Arguments({ execution }: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const call = execution.effects.findLast((effect) => effect.call.kind !== 'model')?.call;
  if (!call || call.kind === 'model') return null;
  const given = call.kind === 'mcp' ? objectOrEmpty(call.request.arguments) : call.request;
  return (
    <Card>
      <Item
        title={<Code>{call.name}</Code>}
        detail={Object.keys(given).length === 0 && t('call.noArguments')}
      >
        {Object.keys(given).length > 0 && <Structure value={withSecretsMasked(given)} />}
      </Item>
    </Card>
  );
}

function WithArguments({ children, ...props }: PassProps & { children: ReactNode }): ReactNode {
  const { t } = useTranslation('runs');
  const { execution } = props;
  return (
    <Stack gap={4}>
      {children}
      {execution.effects.some(({ call }) => call.kind !== 'model') && (
        <Labelled label={t('call.given')}>
          <Arguments {...props} />
        </Labelled>
      )}
    </Stack>
  );
}

export function ToolResult(props: PassProps): ReactNode {
  return (
    <WithArguments {...props}>
      <DataResult {...props} />
    </WithArguments>
  );
}

export function ServerResult(props: PassProps): ReactNode {
  return (
    <WithArguments {...props}>
      <TextResult {...props} />
    </WithArguments>
  );
}
