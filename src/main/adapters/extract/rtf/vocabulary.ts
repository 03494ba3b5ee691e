const words = (list: string): Set<string> => new Set(list.split(' '));

/** Groups that hold no text of the document, though they are not always marked with `\*`. */
export const skippedGroups = words(
  'stylesheet colortbl info pict objdata fldinst listtable listoverridetable revtbl filetbl pn xe tc sp ' +
    'shprslt nonshppict nonesttables annotation header headerl headerr headerf footer footerl footerr footerf',
);

/** Groups that are marked with `\*` and yet lead to text or end a row. */
export const groupsWithText = words('footnote shpinst shptxt nesttableprops listtext');

export const characters = new Map(
  Object.entries({
    tab: '\t',
    emdash: '—',
    endash: '–',
    emspace: ' ',
    enspace: ' ',
    qmspace: ' ',
    bullet: '•',
    lquote: '‘',
    rquote: '’',
    ldblquote: '“',
    rdblquote: '”',
    '~': '\u00a0',
    _: '-',
    line: '\n',
    nestcell: ' | ',
    nestrow: ' ',
  }),
);

export const westernCharset = 0;
export const defaultCharset = 1;
export const symbolCharset = 2;

/** The encoding of each `\fcharset`. Any other follows the document's code page. */
export const charsetEncodings = new Map([
  [westernCharset, 'cp1252'],
  [77, 'macintosh'],
  [128, 'cp932'],
  [129, 'cp949'],
  [134, 'cp936'],
  [136, 'cp950'],
  [161, 'cp1253'],
  [162, 'cp1254'],
  [163, 'cp1258'],
  [177, 'cp1255'],
  [178, 'cp1256'],
  [186, 'cp1257'],
  [204, 'cp1251'],
  [222, 'cp874'],
  [238, 'cp1250'],
  [254, 'cp437'],
  [255, 'cp850'],
]);
