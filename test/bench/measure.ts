export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Milliseconds that `work` takes. */
export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of each contender, run in turns so that drift in the machine hits all alike. */
export async function race(rounds, contenders) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, work] of Object.entries(contenders)) times[name].push(await timed(work));
  }
  return Object.fromEntries(Object.entries(times).map(([name, list]) => [name, median(list)]));
}

function judge(value, { atMost, atLeast, unit }) {
  const verdict = (met) => (met ? 'met' : 'MISSED');
  if (atMost !== undefined) return [verdict(value <= atMost), `≤ ${atMost}${unit}`];
  if (atLeast !== undefined) return [verdict(value >= atLeast), `≥ ${atLeast}${unit}`];
  return ['', 'no target'];
}

/** Prints one figure beside its target, if it has one. A miss is reported, and fails nothing. */
export function report(name, value, { atMost, atLeast, unit = '×', detail = '' }) {
  const [verdict, target] = judge(value, { atMost, atLeast, unit });
  const figure = `${Number(value.toPrecision(3))}${unit}`;
  console.log(
    `  ${verdict.padEnd(6)}  ${name.padEnd(52)} ${figure.padStart(9)}  (${target})  ${detail}`,
  );
}

/** The value of `--name=value` on the benchmark's command line. */
export function flag(name) {
  return process.argv.find((word) => word.startsWith(`--${name}=`))?.slice(name.length + 3);
}
