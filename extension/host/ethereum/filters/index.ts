export const filterMethods = {};
