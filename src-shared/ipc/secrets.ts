export const secretsRequests = {};
