export const receiptsRequests = {};
