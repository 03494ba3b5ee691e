export const outsideProcedures = {};
