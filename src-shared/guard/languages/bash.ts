import {
  forEachChild,
  parse,
  type Assignment,
  type Command,
  type For,
  type Function as FunctionDefinition,
  type ParsedScript,
  type Pipeline,
  type Redirection,
  type SyntaxNode,
} from 'unbash';
import { DOWNLOADED, TooComplex, UNKNOWN } from '../actions.ts';
import { bounded, type Scope } from '../scope.ts';
import { WORD_BREAK, Words } from './bash-words.ts';

const wordsIn = (scope: Scope) => new Words(scope, visit);

function assign({ name, value, append }: Assignment, scope: Scope): void {
  const words = wordsIn(scope);
  const isArray = value.type === 'ArrayValue';
  const text = isArray
    ? value.elements.flatMap((element) => words.split(element)).join(WORD_BREAK)
    : words.text(value);
  const before = append ? (scope.variables.get(name) ?? UNKNOWN) + (isArray ? WORD_BREAK : '') : '';
  scope.variables.set(name, bounded(before + text));
}

/** Reads a command with its redirections in place. */
function redirected(redirects: readonly Redirection[], scope: Scope, read: () => string): string {
  if (redirects.length === 0) return read();
  const words = wordsIn(scope);
  const outerInput = scope.input;
  const outputs: string[] = [];
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') {
      scope.input = words.text({ parts: redirect.body.parts, value: redirect.body.text });
      continue;
    }
    const target = redirect.target ? words.text(redirect.target) : '';
    const copiesDescriptor = redirect.operator.endsWith('&') && /^(\d+-?|-)$/.test(target);
    if (redirect.type === 'HereString') scope.input = target;
    else if (copiesDescriptor) continue;
    else if (redirect.operator === '<') scope.input = scope.read([target]);
    else if (target !== '/dev/null') outputs.push(target);
  }
  scope.touch('write', outputs);
  const output = read();
  scope.input = outerInput;
  if (output.includes(DOWNLOADED)) {
    for (const path of outputs) scope.reading.files.set(scope.resolve(path), DOWNLOADED);
  }
  return output;
}

function visitCommand(node: Command, scope: Scope): string {
  const words = wordsIn(scope);
  const argv = node.name ? words.split(node.name) : [];
  for (const arg of node.args) {
    if (arg.type === 'Assignment') assign(arg, scope);
    else for (const word of words.split(arg)) argv.push(word);
  }
  for (const item of node.prefix) if (item.type === 'Assignment') assign(item, scope);
  return redirected(node.redirects, scope, () => {
    const [name] = argv;
    // `$(< file)` gives the file's text.
    if (name === undefined) return node.redirects.length > 0 ? scope.input : '';
    const body = scope.functions.get(name);
    if (!body) return scope.start(argv, scope.input);
    const outer = scope.positional;
    scope.positional = argv;
    // A function that calls itself does nothing that its first call did not.
    scope.functions.delete(name);
    const output = scope.nested(() => body(scope));
    scope.functions.set(name, body);
    scope.positional = outer;
    return output;
  });
}

/** A function is read where it is called, with its arguments, or else at the end. */
function defineFunction({ name, body }: FunctionDefinition, scope: Scope): void {
  let wasCalled = false;
  scope.functions.set(name.value, (caller) => {
    wasCalled = true;
    return visit(body, caller);
  });
  scope.atExit.push(() => {
    if (!wasCalled) visit(body, scope);
  });
}

function visitPipeline({ commands }: Pipeline, scope: Scope): string {
  const [only] = commands;
  if (only && commands.length === 1) return visit(only, scope);
  let text = scope.input;
  for (const command of commands) {
    text = scope.inSubshell((stage) => {
      stage.input = text;
      return visit(command, stage);
    });
  }
  return text;
}

function visitFor({ name, wordlist, body }: For, scope: Scope): string {
  const words = wordsIn(scope);
  const values = wordlist?.flatMap((word) => words.split(word)) ?? scope.positional.slice(1);
  const outputs = (values.length > 0 ? values : [UNKNOWN]).map((value) => {
    scope.variables.set(name.value, value);
    return visit(body, scope);
  });
  return outputs.join('\n');
}

/** Every branch is read, since any of them may run. */
function visitChildren(node: SyntaxNode, scope: Scope): string {
  const outputs: string[] = [];
  forEachChild(node, (child) => {
    const output = visit(child, scope);
    if (output) outputs.push(output);
  });
  return bounded(outputs.join('\n'));
}

/** Bash runs the lines before a syntax error, so what did parse still counts. */
function visitScript(script: ParsedScript, scope: Scope): string {
  if (script.errors?.some(({ message }) => /nesting|depth/i.test(message))) {
    throw new TooComplex('it nests too deep');
  }
  if (script.errors?.length) scope.add({ kind: 'unknown' });
  return visitChildren(script, scope);
}

/** Notes what a piece of syntax does, and gives what is known of its output. */
function visit(node: SyntaxNode, scope: Scope): string {
  scope.reading.countStep();
  switch (node.type) {
    case 'Script':
      return visitScript(node, scope);
    case 'Statement':
      return visit(node.command, scope);
    case 'Command':
      return visitCommand(node, scope);
    case 'Pipeline':
      return visitPipeline(node, scope);
    case 'Redirected':
      return redirected(node.redirects, scope, () => visit(node.command, scope));
    case 'Subshell':
      return scope.inSubshell((child) => visit(node.body, child));
    case 'For':
      return visitFor(node, scope);
    case 'Function':
      defineFunction(node, scope);
      return '';
    case 'Word':
      wordsIn(scope).text(node);
      return '';
    default:
      return visitChildren(node, scope);
  }
}

export function readBash(text: string, scope: Scope): string {
  const outer = scope.command;
  // A redirection is the shell's own doing, and not that of the program that started the shell.
  scope.command = undefined;
  const output = visit(parse(text), scope);
  scope.command = outer;
  return output;
}
