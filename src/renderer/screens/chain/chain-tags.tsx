import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { TagChip } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { Row } from '../../components/layout.tsx';
import { paths } from '../../lib/route.ts';
import { retag } from '../library/actions.ts';
import { TagPicker } from '../library/tag-picker.tsx';
import type { ShownChain } from './details.ts';

interface ChainTagsProps {
  chain: ShownChain;
  open: boolean;
  onOpenChange: (open: boolean) => void;
}

export function ChainTags({ chain: { id, tags }, open, onOpenChange }: ChainTagsProps): ReactNode {
  const { t } = useTranslation('library');
  return (
    <Row gap={1}>
      {tags.map((tag) => (
        <TagChip
          key={tag}
          tag={tag}
          href={paths.chain(id, { tag, list: 1 })}
          onRemove={() => retag([id], tag, 'remove')}
        />
      ))}
      <TagPicker
        label={t('tags.add')}
        checked={tags}
        open={open}
        onOpenChange={onOpenChange}
        createLabel={(tag) => t('tags.create', { tag })}
        onPick={(tag) => retag([id], tag, 'add')}
      >
        <Button variant="ghost" size="sm" icon={Plus} aria-label={t('tags.add')}>
          {tags.length === 0 && t('tags.add')}
        </Button>
      </TagPicker>
    </Row>
  );
}
