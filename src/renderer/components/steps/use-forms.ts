import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Forms } from '../../../main/chain/editing/form.ts';
import { api } from '../../api/client.ts';

export const useForms = (): UseQueryResult<Forms> =>
  useQuery(api.editor.forms.queryOptions({ staleTime: 'static' }));
