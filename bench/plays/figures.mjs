// What a check reports: { name, value, target, met }, the last two left out if it has no target.

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** That at least so many in ten of some outcomes are true. */
export function inTen(name, outcomes, tenths, detail = "") {
  const count = outcomes.filter(Boolean).length;
  return {
    name,
    value: `${count} of ${outcomes.length}${detail && ` (${detail})`}`,
    target: `${tenths} in 10`,
    met: 10 * count >= tenths * outcomes.length,
  };
}

/** That one list of scores beats another, seed by seed, so many times in ten. */
export const wins = (name, ours, theirs, tenths = 9) =>
  inTen(
    name,
    ours.map((score, index) => score > theirs[index]),
    tenths,
    `${mean(ours).toFixed(1)} to ${mean(theirs).toFixed(1)}`,
  );

export function printFigure({ name, value, target, met }) {
  const verdict = met === undefined ? "" : `${target.padEnd(16)} ${met ? "ok" : "MISSED"}`;
  console.log(`  ${name.padEnd(44)} ${String(value).padEnd(30)} ${verdict}`.trimEnd());
}
