export const agentsRequests = {};
