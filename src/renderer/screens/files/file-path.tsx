import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import styles from './files.module.css';

/** The user's own folder is shown as `~`, which leaves room for the part that tells files apart. */
export function FilePath({ path }: { path: string }): ReactNode {
  const home = useQuery(api.settings.userFolder.queryOptions({ staleTime: 'static' })).data;
  return (
    <span className={styles.path} title={path}>
      <bdi>{home && path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path}</bdi>
    </span>
  );
}
