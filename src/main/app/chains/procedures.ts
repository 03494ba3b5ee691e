export const chainsProcedures = {};
