export const editorRequests = {};
