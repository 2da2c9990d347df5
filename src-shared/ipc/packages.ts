export const packagesRequests = {};
