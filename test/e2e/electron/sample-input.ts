const WORDS = ['nothing', 'NOTHING', 'local/nothing', '1.0.0', '0'.repeat(64), '0'.repeat(36), '1'];

/** The least that a request's schema accepts. It names nothing that exists. */
export function sampleInput(schema) {
  if ('const' in schema) return schema.const;
  if (schema.enum) return schema.enum[0];
  if (schema.anyOf) return sampleInput(schema.anyOf[0]);
  switch (schema.type) {
    case 'object':
      return Object.fromEntries(
        (schema.required ?? []).map((name) => [name, sampleInput(schema.properties[name])]),
      );
    case 'array':
      return Array.from({ length: schema.minItems ?? 0 }, () => sampleInput(schema.items));
    case 'string':
      return WORDS.find((word) => new RegExp(schema.pattern ?? '', 'u').test(word));
    case 'boolean':
      return false;
    case 'null':
      return null;
    default:
      return schema.minimum ?? 1;
  }
}
