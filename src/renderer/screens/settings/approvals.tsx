import { useMutation, useQuery } from '@tanstack/react-query';
import { Download, Ellipsis, Globe, ShieldOff } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform, type Outputs } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { Dialog, showDialog } from '../../components/dialog.tsx';
import { Field, Input } from '../../components/field.tsx';
import { Card, Item, Muted, Section } from '../../components/layout.tsx';
import { Menu } from '../../components/menu.tsx';
import { Loaded } from '../../components/states.tsx';
import { TimeAgo } from '../../components/time.tsx';
import { toast } from '../../components/toast.tsx';
import { paths } from '../../lib/route.ts';
import { TouchRow } from '../preflight/touches.tsx';

type Approval = Outputs['approvals']['all'][number];

function HostDialog({ chainId, onClose }: { chainId: string; onClose: () => void }): ReactNode {
  const { t } = useTranslation(['settings', 'preflight']);
  const [host, setHost] = useState('');
  const give = useMutation(
    api.approvals.giveHost.mutationOptions({ onSuccess: onClose, meta: { showsOwnError: true } }),
  );
  return (
    <Dialog
      title={t('approvals.hostTitle')}
      description={t('approvals.hostHint')}
      onClose={onClose}
      submit={{
        label: t('preflight:fix.approve'),
        busy: give.isPending,
        disabled: !host.trim(),
        run: () => give.mutate({ chainId, host: host.trim() }),
      }}
    >
      <Field label={t('endpoint.address')} error={give.error && errorText(give.error)}>
        <Input
          mono
          placeholder="http://wiki.example"
          value={host}
          onChange={(event) => setHost(event.target.value)}
        />
      </Field>
    </Dialog>
  );
}

function OfChain({ chainId, approvals }: { chainId: string; approvals: Approval[] }): ReactNode {
  const { t } = useTranslation(['settings', 'preflight']);
  const name = approvals[0]?.chainName ?? '';
  const withdraw = (things?: Approval[]): void =>
    perform(() => client.approvals.withdraw({ chainId, things }));
  async function refreshSkills(): Promise<void> {
    await client.approvals.refreshSkills({ chainId });
    toast(t('approvals.refreshed'));
  }
  const entries = [
    {
      label: t('approvals.host'),
      icon: Globe,
      run: () => showDialog((close) => <HostDialog chainId={chainId} onClose={close} />),
    },
    {
      label: t('approvals.refresh'),
      icon: Download,
      disabled: approvals.every(({ kind }) => kind !== 'download'),
      run: () => perform(refreshSkills),
    },
    { label: t('approvals.withdrawAll'), icon: ShieldOff, danger: true, run: () => withdraw() },
  ];
  return (
    <Card>
      <Item
        title={<a href={paths.preflight(chainId)}>{name}</a>}
        actions={
          <Menu entries={entries}>
            <IconButton size="sm" icon={Ellipsis} label={t('approvals.actions', { name })} />
          </Menu>
        }
      />
      {approvals.map((approval) => (
        <TouchRow
          key={`${approval.kind} ${approval.subject}`}
          kind={approval.kind}
          subject={approval.subject}
          remarks={<TimeAgo at={approval.approvedAt} />}
          actions={
            <Button size="sm" onClick={() => withdraw([approval])}>
              {t('preflight:touches.withdraw')}
            </Button>
          }
        />
      ))}
    </Card>
  );
}

export function Approvals(): ReactNode {
  const { t } = useTranslation('settings');
  const all = useQuery(api.approvals.all.queryOptions());
  return (
    <Section title={t('approvals.title')} description={t('approvals.hint')}>
      <Loaded query={all} rows={1}>
        {(approvals) =>
          approvals.length === 0 ? (
            <Card>
              <p>
                <Muted>{t('approvals.none')}</Muted>
              </p>
            </Card>
          ) : (
            [...Map.groupBy(approvals, ({ chainId }) => chainId)].map(([chainId, ofChain]) => (
              <OfChain key={chainId} chainId={chainId} approvals={ofChain} />
            ))
          )
        }
      </Loaded>
    </Section>
  );
}
