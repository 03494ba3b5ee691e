export const settingsProcedures = {};
