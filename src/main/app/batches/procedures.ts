export const batchesProcedures = {};
