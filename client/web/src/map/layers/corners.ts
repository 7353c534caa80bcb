// Rounds the corners where streets meet.
import {
  beside,
  between,
  distance,
  headingDeg,
  pathLength,
  type Pose,
  poseAlong,
} from "../../base/geometry";
import { bend, circle } from "../../base/outlines";
import type { Point } from "../../generated/protocol";
import { ASPHALT, FOOTPATH, KERB } from "../palette";
import type { CrossSection } from "./cross_section";
import { Course, type Paver } from "./paver";
import { bedColourOf, KERB_M } from "./paving";
import type { Street } from "./streets";

const CORNER_M = 4.5;
const TAPER_M = 7;
const FARTHEST_CORNER_M = 22;
const CORNER_STEPS = 6;

/** A street as it leaves a node. */
export interface Arm {
  street: Street;
  section: CrossSection;
  /** 1 if the street starts here, and -1 if it ends here. */
  sense: number;
}

/** An arm with how far one course of it reaches to each side. */
interface Edges {
  path: Point[];
  pose: Pose;
  leftM: number;
  rightM: number;
}

/** The paving between an arm and the next one anticlockwise. */
function fillet(a: Edges, b: Edges): Point[] {
  const { at } = a.pose;
  const angle = (((b.pose.headingDeg - a.pose.headingDeg + 360) % 360) * Math.PI) / 180;
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  // How far along each arm their facing edges meet.
  const [aM, bM] = [(b.rightM + a.leftM * cos) / sin, (a.leftM + b.rightM * cos) / sin];
  const onA = (m: number): Point => beside(poseAlong(a.path, m), 0, -a.leftM);
  const onB = (m: number): Point => beside(poseAlong(b.path, m), 0, b.rightM);
  if (Math.abs(sin) < 0.3 && cos < 0) {
    const [wideA, wideB] = [a.leftM > b.rightM, b.rightM > a.leftM];
    return [at, onA(0), ...(wideB ? [onA(TAPER_M)] : wideA ? [onB(TAPER_M)] : []), onB(0)];
  }
  const corner = beside(a.pose, aM, -a.leftM);
  if (sin < 0) {
    const [from, to] = [onA(0), onB(0)];
    const sharp = distance(at, corner) > 2 * Math.max(a.leftM, b.rightM);
    return [at, ...bend(from, sharp ? between(from, to, 0.5) : corner, to, CORNER_STEPS)];
  }
  if (!(Math.max(aM, bM) < FARTHEST_CORNER_M)) return [];
  return [at, ...bend(onA(aM + CORNER_M), corner, onB(bM + CORNER_M), CORNER_STEPS)];
}

export function paveNode(paver: Paver, at: Point, arms: readonly Arm[]): void {
  const driven = arms
    .flatMap(({ street, section, sense }) => {
      const path = sense > 0 ? street.points : [...street.points].reverse();
      const ahead = poseAlong(path, Math.min(6, pathLength(path))).at;
      const pose = { at, headingDeg: headingDeg(at, ahead) };
      return section.asphalt ? { path, pose, section, asphalt: section.asphalt, sense } : [];
    })
    .sort((a, b) => a.pose.headingDeg - b.pose.headingDeg);
  const [first] = driven;
  if (!first) {
    const radiusM = Math.min(...arms.map(({ section }) => section.widthM)) / 2;
    paver.patch(circle(at, radiusM, 8), FOOTPATH, Course.path);
    return;
  }

  const walked = driven.map(({ section }) => bedColourOf(section));
  for (const [course, colour] of [
    [Course.bed, walked[0] ?? KERB],
    [Course.kerb, KERB],
    [Course.asphalt, ASPHALT],
  ] as const) {
    const edges = driven.map(({ path, pose, section, asphalt, sense }): Edges => {
      const bed = course === Course.bed;
      const halfM = bed
        ? section.widthM / 2
        : asphalt.widthM / 2 + (course === Course.kerb ? KERB_M : 0);
      const shiftM = bed ? 0 : asphalt.rightM * sense;
      return { path, pose, leftM: halfM - shiftM, rightM: halfM + shiftM };
    });
    edges.forEach((a, i) => {
      const b = edges[(i + 1) % edges.length] ?? a;
      paver.patch(a === b ? circle(at, a.leftM, 16) : fillet(a, b), colour, course);
    });
  }
}
