export const scans = {
  recognising: 'Recognising “{{name}}”',
  pagesDone: 'Pages done: {{done, number}} of {{total, number}}',
  recognise: 'Recognise now',
  addRussian: 'Download Russian (4 MB)',
  otherLanguage: 'Languages',
  title: 'Languages of scans',
  hint: 'Scans are recognised on this computer, in all of these languages at once. A change has each scan recognised again when it is next used.',
  addFile: 'Add from a file',
  download: 'Download',
  sources: {
    'built-in': 'Built in',
    library: 'Installed',
    TESSDATA_PREFIX: 'Found in the folder that TESSDATA_PREFIX names',
    'not-installed': 'Not installed. It is 4 MB, from the Tesseract project on GitHub.',
  },
  removeTitle: 'Remove {{name}}?',
  removeQuestion:
    'Scans in this language will be unreadable until you add it again. Past runs keep their text.',
};
