/** `1-20,45` as `1–20, 45`. */
export const showPageList = (list: string): string => list.replaceAll('-', '–').replaceAll(',', ', ');
