export const benchRequests = {};
