export const runsProcedures = {};
