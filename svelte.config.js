// `fragments: 'tree'` builds the DOM node by node, so that no markup is ever parsed at run time.
export default { compilerOptions: { runes: true, fragments: 'tree' } };
