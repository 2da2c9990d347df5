export const casesRequests = {};
