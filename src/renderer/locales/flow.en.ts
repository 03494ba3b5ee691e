export const flow = {
  wait: {
    title: '“{{title}}” is waiting',
    until: 'It goes on at {{time}}.',
    untilAtLatest: 'It goes on when the event comes, or at {{time}}.',
    untilEvent: 'It goes on when the event comes.',
    payload: 'Data of the event “{{name}}”',
    payloadHint: 'Optional: text or JSON.',
    send: 'Send “{{name}}”',
    timePassed: 'The time ran out.',
    momentCame: 'The moment came: {{time}}.',
    eventCame: 'The event “{{name}}” came.',
  },
  map: {
    progress: 'Done: {{done, number}} of {{total, number}}',
    soFar: 'Done so far: {{done, number}}',
    empty: 'The list was empty.',
    item: 'Item {{number}}',
    onlyFailed: 'Only those that failed',
  },
  selection: { nothing: 'Nothing was selected.', count: 'Items selected: {{total, number}}' },
} as const;
