export const backtestRequests = {};
