// The town is flat, so a bridge's height is made up: it climbs from wherever it meets the ground.
import {
  boxOf,
  distance,
  distanceToPath,
  headingDeg,
  isNear,
  nearest,
  type Pose,
  smoothstep,
  turnDeg,
} from "../../base/geometry";
import { memoLast } from "../../base/memo";
import type { Point, RoadRow } from "../../generated/protocol";
import { byCell, cellKey } from "./cells";
import { endsOf, meetings, widthM } from "./streets";

const DECK_M = 6;
const STOREY_M = 4.5;
const FOOT_M = 0.1;
const RAMP_FROM_M = 3;
const RAMP_TO_M = 38;
const REACH_M = 15;
const SIDEWALK_M = 2;
const BRIDGE_CELL_M = 64;

export interface Deck {
  /** The places where the whole bridge comes down. */
  landings: Point[];
  /** The highest of its stretches'. */
  layer: number;
}

/** For each stretch of bridge. */
export const decksOf = memoLast((roads: readonly RoadRow[]) => {
  const meetingAt = meetings(roads);
  const decks = new Map<RoadRow, Deck>();
  for (const first of roads) {
    if (!first.bridge || decks.has(first)) continue;
    const deck: Deck = { landings: [], layer: 1 };
    const stretches = new Set([first]);
    for (const road of stretches) {
      decks.set(road, deck);
      deck.layer = Math.max(deck.layer, road.layer);
      endsOf(road).forEach((end, i) => {
        const meeting = meetingAt(i ? road.to_node : road.from_node);
        if (meeting.length === 1 || meeting.some(({ bridge }) => !bridge)) deck.landings.push(end);
        for (const other of meeting) if (other.bridge) stretches.add(other);
      });
    }
  }
  return decks;
});

export function deckHeightM({ landings, layer }: Deck, at: Point): number {
  const gapM = landings.reduce((least, each) => Math.min(least, distance(each, at)), Infinity);
  return FOOT_M + (DECK_M + STOREY_M * (layer - 1)) * smoothstep(RAMP_FROM_M, RAMP_TO_M, gapM);
}

/** The height of something that is known to be on a bridge. */
export function heightOnBridgeM(roads: readonly RoadRow[], at: Point): number {
  const found = nearest(decksOf(roads), REACH_M, ([{ course }]) =>
    isNear(boxOf(course), at, REACH_M) ? distanceToPath(at, course) : Infinity,
  );
  return found ? deckHeightM(found[1], at) + 0.15 : 0;
}

const bridgeCells = memoLast((roads: readonly RoadRow[]) =>
  byCell(
    decksOf(roads),
    ([{ course }]) => {
      const [west, south, east, north] = boxOf(course);
      return [west - REACH_M, south - REACH_M, east + REACH_M, north + REACH_M];
    },
    BRIDGE_CELL_M,
  ),
);

/** The height of someone on foot, who is on a bridge if they are going its way. */
export function heightOnFootM(roads: readonly RoadRow[], pose: Pose): number {
  const { at } = pose;
  const found = bridgeCells(roads)
    .get(cellKey(at, BRIDGE_CELL_M))
    ?.items.find(([road]) => {
      const askewDeg = Math.abs(turnDeg(headingDeg(...endsOf(road)), pose.headingDeg));
      return (
        Math.abs(askewDeg - 90) > 60 &&
        distanceToPath(at, road.course) < widthM(road) / 2 + SIDEWALK_M
      );
    });
  return found ? deckHeightM(found[1], at) + 0.15 : 0;
}
