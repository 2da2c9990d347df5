const SEPARATORS = ';&|\n()';
const HERE_DOCUMENT = /<<-?[ \t]*(['"]?)([\w.-]+)\1/y;
const REDIRECTION = /(<<<|[<>]+[&|]?)[ \t]*/y;

/**
 * Splits a script into simple commands, those inside `$(…)` and backquotes included. Each is a list
 * of unquoted words. `input` is the text of here-documents and here-strings. Nothing is expanded.
 */
export function split(script, powershell = false) {
  const escape = powershell ? '`' : '\\';
  const commands = [];
  const input = [];
  let at = 0;

  function take(pattern) {
    pattern.lastIndex = at - 1;
    const match = pattern.exec(script);
    if (match) at = pattern.lastIndex;
    return match;
  }

  function skipPast(text) {
    const found = script.indexOf(text, at);
    const end = found < 0 ? script.length : found;
    const skipped = script.slice(at, end);
    at = end + text.length;
    return skipped;
  }

  /** Reads the substitution that `character` opens, if it opens one. */
  function substitution(character) {
    if (character === '`') readCommands('`');
    else if (character === '$' && take(/\$\(/y)) readCommands(')');
    else return false;
    return true;
  }

  function doubleQuoted() {
    let text = '';
    for (let character; (character = script[at++]) && character !== '"';) {
      if (character === escape) text += script[at++] ?? '';
      else text += substitution(character) ? '$_' : character;
    }
    return text;
  }

  function hereDocument(marker) {
    const lines = [];
    for (let line; at < script.length && (line = skipPast('\n')).trim() !== marker;) {
      lines.push(line);
    }
    return lines.join('\n');
  }

  function readCommands(closer) {
    const markers = [];
    let words = [];
    let word;
    let redirection;
    let depth = 0;
    const append = (text) => (word = (word ?? '') + text);
    const endWord = () => {
      if (word === undefined) return;
      if (redirection === '<<<') input.push(word);
      else if (!redirection) words.push(word);
      word = redirection = undefined;
    };
    const endCommand = () => {
      endWord();
      if (words.length) commands.push(words);
      words = [];
      redirection = undefined;
    };

    for (let character; (character = script[at++]) && (character !== closer || depth > 0);) {
      if (character === escape) {
        if (script[at++] !== '\n') append(script[at - 1] ?? '');
      } else if (character === "'") append(skipPast("'"));
      else if (character === '"') append(doubleQuoted());
      else if (substitution(character)) append('$_');
      else if (character === '#' && word === undefined) {
        skipPast('\n');
        endCommand();
      } else if (SEPARATORS.includes(character) || (powershell && '{}'.includes(character))) {
        endCommand();
        if (character === '(') depth++;
        if (character === ')' && depth > 0) depth--;
        if (character === '\n') input.push(...markers.splice(0).map(hereDocument));
      } else if ('<>'.includes(character)) {
        // In `2>log`, the 2 belongs to the redirection.
        if (/^\d$/.test(word ?? '')) word = undefined;
        endWord();
        const marker = take(HERE_DOCUMENT)?.[2];
        if (marker) markers.push(marker);
        else redirection = take(REDIRECTION)[1];
      } else if (/\s/.test(character)) endWord();
      else append(character);
    }
    endCommand();
  }

  readCommands();
  return { commands, input };
}
