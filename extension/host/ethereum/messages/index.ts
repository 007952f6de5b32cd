export const messageMethods = {};
