export const filesProcedures = {};
