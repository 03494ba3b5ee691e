export const preflightProcedures = {};
