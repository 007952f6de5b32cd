declare module 'jsbi/dist/jsbi.mjs' {
  export { default } from 'jsbi';
}
