export const modelsProcedures = {};
