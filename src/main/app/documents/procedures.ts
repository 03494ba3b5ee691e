export const documentsProcedures = {};
