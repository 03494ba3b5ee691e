export const editor = {
  title: 'Editor',
  draft: 'Draft a chain',
} as const;
