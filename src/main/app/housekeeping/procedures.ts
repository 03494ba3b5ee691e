export const housekeepingProcedures = {};
