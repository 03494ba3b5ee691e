export const editorProcedures = {};
