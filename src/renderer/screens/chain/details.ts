import { client, refreshAreas, showError, type Inputs, type Outputs } from '../../api/client.ts';

export type ShownChain = Outputs['chains']['get'];

/** Settles once the screen has the new text, so that the old one never shows in between. */
export async function saveDetails(details: Inputs['chains']['edit']): Promise<void> {
  try {
    await client.chains.edit(details);
    await refreshAreas('chains');
  } catch (error) {
    showError(error);
    throw error;
  }
}
