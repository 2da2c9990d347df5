import { formatPath, isObject, isStringList, valueAt, type JsonPath } from '../../json.ts';
import { listWords, quote } from '../../text.ts';

function hasType(value: unknown, type: unknown): boolean {
  if (type === 'integer') return Number.isInteger(value);
  if (type === 'array') return Array.isArray(value);
  if (type === 'object') return isObject(value);
  return type === 'null' ? value === null : typeof value === type;
}

/**
 * The first reason why a tool would refuse its arguments. It knows only the keywords that the built-in
 * tools use and accepts the rest. Ajv is not used, because it would compile each schema at run time.
 */
export function argumentProblem(
  schema: unknown,
  value: unknown,
  path: JsonPath = [],
): string | undefined {
  if (schema === false) return `${formatPath(path)} is not one of its fields`;
  if (!isObject(schema)) return undefined;
  const field = formatPath(path) || 'the arguments';
  const types = [schema.type ?? []].flat().map(String);
  if (types.length && !types.some((type) => hasType(value, type))) {
    return `${field} must be of type ${listWords(types, 'or')}, not ${quote(value, 40)}`;
  }
  if (isStringList(schema.enum) && !schema.enum.includes(value as string)) {
    return `${field} must be ${listWords(schema.enum, 'or')}`;
  }
  if (Array.isArray(schema.anyOf)) {
    const problems = schema.anyOf.map((branch) => argumentProblem(branch, value, path));
    if (problems.every(Boolean)) return problems[0];
  }
  if (Array.isArray(value) && !schema.prefixItems) {
    return value
      .map((item, index) => argumentProblem(schema.items, item, [...path, index]))
      .find(Boolean);
  }
  if (!isObject(value)) return undefined;
  const missing =
    isStringList(schema.required) && schema.required.find((key) => !Object.hasOwn(value, key));
  if (missing) return `${formatPath([...path, missing])} is required`;
  const others = schema.patternProperties ? undefined : schema.additionalProperties;
  return Object.entries(value)
    .map(([key, item]) =>
      argumentProblem(valueAt(schema, 'properties', key) ?? others, item, [...path, key]),
    )
    .find(Boolean);
}
