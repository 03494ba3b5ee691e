// Loaded into the measured process. It is plain JavaScript, because stripping types would itself take memory.
process.on('message', () =>
  process.send?.({
    now: process.memoryUsage.rss() / 1e6,
    peak: (process.resourceUsage().maxRSS * 1024) / 1e6,
  }),
);
