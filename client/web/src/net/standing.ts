// What a player may do, and where. This only chooses what to show: the server judges.
import {
  commandHelp,
  type DistrictRow,
  type PetitionRow,
  type PlayerRow,
  type Role,
  RoleNames,
} from "../generated/protocol";

const declared: Record<string, { role: Role }> = commandHelp;

export function mayRun(player: PlayerRow | undefined, command: string): boolean {
  const needed = declared[command]?.role ?? "host";
  return RoleNames.indexOf(needed) <= RoleNames.indexOf(player?.role ?? "observer");
}

export const stewardsOf = ({ stewards }: DistrictRow): string[] =>
  stewards.split("\n").filter(Boolean);

export function districtOf(districts: readonly DistrictRow[], name = ""): DistrictRow | undefined {
  return districts.find((district) => stewardsOf(district).includes(name));
}

/** The guides for newcomers, and then those that touch most. */
export function ranked(petitions: readonly PetitionRow[]): PetitionRow[] {
  const weight = ({ people }: PetitionRow): number => people || Number.MAX_SAFE_INTEGER;
  return [...petitions].sort((a, b) => weight(b) - weight(a));
}
