// A portrait, drawn round the middle of the head in a square of 100.
import type { VNode } from "preact";
import { smoothstep } from "../../base/geometry";
import { css, hex, INK, mix, shade } from "../../map/palette";
import { type Features, featuresOf } from "./features";

const BACKDROP = hex(0xe9eef0);
const LIPS = hex(0xb8474f);
const SIDES = [-1, 1];

interface Head extends Features {
  /** Half its width, and how far down the chin is. */
  half: number;
  chin: number;
  /** From 0 for a baby to 1. */
  grown: number;
}

const isBald = ({ female, age, cut }: Head): boolean => !female && age > 45 + 70 * cut;

function BackHair(head: Head): VNode | null {
  const { female, age, half, cut, curl } = head;
  if (age < 2 || isBald(head)) return null;
  const [wide, low] = [half + 5, !female ? -4 : cut < 0.5 ? 36 : cut < 0.8 ? 20 : 0];
  if (curl > 0.5) {
    const curls = Array.from({ length: female ? 15 : 9 }, (_, i) => (i - (female ? 7 : 4)) * 0.33);
    return (
      <>
        {curls.map((angle) => (
          <circle
            key={angle}
            cx={Math.sin(angle) * (half + 1)}
            cy={-4 - Math.cos(angle) * 23}
            r={female ? 9 : 7}
          />
        ))}
      </>
    );
  }
  return (
    <>
      <path
        d={`M${-wide + (female ? 0 : 3)} ${low}V-6C${-wide}-42 ${wide}-42 ${wide - (female ? 0 : 3)}-6V${low}q${-wide} 9 ${-2 * wide + (female ? 0 : 6)} 0`}
      />
      {female && cut >= 0.8 && <circle cy={-34} r={9} />}
    </>
  );
}

function FrontHair(head: Head): VNode {
  const { age, half, cut, curl, female } = head;
  const edge = half + 1;
  if (age < 2) return <path d="M-6-24q2-9 11-7-5 1-5 7z" />;
  if (isBald(head))
    return (
      <>
        {SIDES.map((side) => (
          <path
            key={side}
            d={`M${side * (edge + 1)} 0q${side * 2}-12 ${side * -5}-18q${side * 2} 9 ${side * 2} 18z`}
          />
        ))}
      </>
    );
  const crown = `M${-edge} 1C${-edge - 3}-40 ${edge + 3}-40 ${edge} 1`;
  const parting = ((cut * 7) % 1) * 20 - 10;
  const fringe =
    curl > 0.5
      ? `l-4-12q-6 0-8-5q-5 3-${edge - 12}-1q-${edge - 17} 4-${edge - 12} 1q-2 5-8 5z`
      : female
        ? `Q${edge - 5}-12 ${parting}-20Q${5 - edge}-10 ${-edge} 1`
        : `l-3-9-2-8Q${parting} ${-16 + 6 * curl} ${6 - edge}-18l-3 10z`;
  return <path d={crown + fringe} />;
}

function Eyes({ eyeGap, iris, hair, brows, mood, grown, female, age, sight, skin }: Head): VNode {
  const [gap, size] = [9.5 + 1.6 * eyeGap, 3.1 - 0.5 * grown];
  const glasses = sight < 0.08 + age / 160 && age > 5;
  return (
    <g transform={`translate(0 ${3 - 3 * grown})`} fill="none">
      {SIDES.map((side) => (
        <g key={side} transform={`scale(${side} 1) translate(${gap} 0)`}>
          <ellipse rx={4.4} ry={size + 0.2} fill="#fff" />
          <circle r={size} fill={css(iris)} />
          <circle r={1.3} fill={css(INK)} />
          <circle cx={side} cy={-1} r={0.7} fill="#fff" />
          <path
            d={`M-4.6 0Q0 ${-2 * size - 0.6} 4.6 0${female ? "l1.2-1" : ""}`}
            stroke="#3a2a26"
            stroke-width={female ? 1.3 : 0.9}
          />
          <path
            d={`M-4 ${-7 + 1.6 * Math.min(0, mood)}Q1 -9 5.5 -6.5`}
            stroke={css(shade(hair, 0.8))}
            stroke-width={(female ? 1.4 : 1.1 + grown) + 0.7 * brows}
          />
          {age > 52 && (
            <path
              d="M-2 5q3 1.5 6-1M0 12q2 3 1.5 7"
              stroke={css(shade(skin, 0.82))}
              stroke-width={0.8}
            />
          )}
          {glasses && (
            <path d={`M-6.5 0a6.5 6 0 1 0 0-.1H${-gap}`} stroke={css(INK)} stroke-width={1.1} />
          )}
        </g>
      ))}
    </g>
  );
}

export function Face({ face }: { face: string }): VNode {
  const features = featuresOf(face);
  const { female, age, skin, hair, clothes, width, jaw, nose, lips, ears, mood, beard } = features;
  const grown = smoothstep(0, 19, age);
  const head = {
    ...features,
    grown,
    half: 22 + 2.6 * width - (female ? 1 : 0),
    chin: 24 + 6 * grown - 1.5 * width,
  };
  const { half, chin } = head;
  const square = (female ? 7 : 11) + 4 * jaw + 4 * (1 - grown);
  const jawline = `C${half} ${chin - 11} ${square} ${chin} 0 ${chin}S${-half} ${chin - 11} ${-half} 0`;
  const [noseHalf, noseY] = [2.4 + grown * (1.2 + 1.4 * nose), 9.5 + grown * (1 + nose)];
  const [mouthHalf, mouthY] = [5.5 + 1.5 * grown + lips, chin - 10.5];
  const shadow = css(shade(skin, 0.86));
  return (
    <svg
      class="face"
      viewBox="-44 -44 88 88"
      aria-hidden="true"
      stroke-linecap="round"
      style={{ background: css(mix(BACKDROP, clothes, 0.22)) }}
    >
      <g transform={`translate(0 ${8 - 8 * grown}) scale(${0.88 + 0.12 * grown})`}>
        <g fill={css(shade(hair, 0.88))}>
          <BackHair {...head} />
        </g>
        <ellipse cy={54} rx={26 + 11 * grown} ry={23 - 2 * grown} fill={css(clothes)} />
        <path d="M-8 18V34q8 9 16 0V18" fill={shadow} />
        {SIDES.map((side) => (
          <ellipse
            key={side}
            cx={side * half}
            cy={4}
            rx={3.6 + 1.4 * ears}
            ry={5.5 + ears}
            fill={shadow}
          />
        ))}
        <path d={`M${-half} 0C${-half}-37 ${half}-37 ${half} 0${jawline}`} fill={css(skin)} />
        {SIDES.map((side) => (
          <circle
            key={side}
            cx={side * 13}
            cy={11}
            r={4.5}
            fill={css(mix(skin, LIPS, female || age < 13 ? 0.17 : 0.06))}
          />
        ))}
        {!female && age > 20 && beard < 0.3 && (
          <path
            d={`M${half} 0${jawline}Q${3 - half} 15 -8 14.5Q0 12 8 14.5Q${half - 3} 15 ${half} 0`}
            fill={css(hair)}
            opacity={beard < 0.17 ? 1 : 0.3}
          />
        )}
        <Eyes {...head} />
        <path
          d={`M${-noseHalf} ${noseY}q${noseHalf} 3.5 ${2 * noseHalf} 0`}
          fill="none"
          stroke={css(shade(skin, 0.72))}
          stroke-width={1.4}
        />
        <path
          d={`M${-mouthHalf} ${mouthY - mood}Q0 ${mouthY + 4 * mood} ${mouthHalf} ${mouthY - mood}`}
          fill="none"
          stroke={css(mix(shade(skin, 0.7), LIPS, female ? 0.75 : 0.45))}
          stroke-width={2.2 + 0.8 * lips}
        />
        <g fill={css(hair)}>
          <FrontHair {...head} />
        </g>
      </g>
    </svg>
  );
}
