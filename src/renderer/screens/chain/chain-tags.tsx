import { Plus, Tag } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { TagChip } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { Row } from '../../components/layout.tsx';
import { useCommands } from '../../lib/commands.ts';
import { paths } from '../../lib/route.ts';
import { retag } from '../library/actions.ts';
import { hasTag } from '../library/filter.ts';
import { TagPicker } from '../library/tag-picker.tsx';
import type { Chain } from './details.ts';

export function ChainTags({ chain: { id, name, tags } }: { chain: Chain }): ReactNode {
  const { t } = useTranslation('library');
  const [open, setOpen] = useState(false);
  useCommands(name, [{ label: t('tags.add'), icon: Tag, shortcut: 't', run: () => setOpen(true) }]);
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
        onOpenChange={setOpen}
        createLabel={(tag) => t('tags.create', { tag })}
        onPick={(tag) => retag([id], tag, hasTag(tags, tag) ? 'remove' : 'add')}
      >
        <Button variant="ghost" size="sm" icon={Plus} aria-label={t('tags.add')}>
          {tags.length === 0 && t('tags.add')}
        </Button>
      </TagPicker>
    </Row>
  );
}
