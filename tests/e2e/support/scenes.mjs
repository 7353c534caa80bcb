// A town with something of each kind that the screens of both clients must get right.
import { Client } from "./client.mjs";
import { fastJson, found, serve, sql } from "./programs.mjs";

const RULES = [
  "caretaker.enabled=no",
  "clock.day_ticks=1440",
  "disease.flu.incubation_days=0",
  "district.count=4",
];

/** Places in the open country, each as [x, y]. */
export const BRIDGE = [3100, 6000];
export const CORNER = [3300, 6300];

/**
 * The morning after a season that Gone played and then left, with flu about. There is a bridge,
 * a bus line round a corner, and a crossroads. Gives the save, the `standing`, the crossroads'
 * `node`, and a `patient` who is indoors behind one from another district.
 */
export async function foundScenes(t) {
  const save = await found(
    t,
    "--population",
    600,
    "--seed",
    1,
    ...RULES.flatMap((rule) => ["--set", rule]),
  );
  const apply = (line) => fastJson("apply", save, ...line.split(" "));
  const server = await serve(t, save, "--speed", 0);
  await (await Client.join(t, server.inviteLink, "Gone")).must("take_district", { district: 2 });
  await server.stop();
  await apply("start_season days=2 crisis=none");
  await fastJson("run", save, "--days", 2);
  await apply("dismiss name=Gone");
  await fastJson("run", save, "--ticks", 660);
  for (const line of [
    "build_road points=3000,6000;3200,6000 bridge=yes",
    "build_road points=3100,6300;3300,6300;3300,6450",
    "build_bus_line stops=3150,6296;3304,6420 buses=1",
    "build_road points=3040,6700;3160,6700",
    "build_road points=3100,6640;3100,6760",
    "start_outbreak cases=300",
  ])
    await apply(line);

  const [patient] = sql(
    save,
    `WITH indoors AS (
       SELECT illness.id, person.name, place, home.district, at.x_m AS x, at.y_m AS y
       FROM illness JOIN person ON person.id = illness.person
       JOIN building home ON home.id = person.home JOIN building at ON at.id = place
       WHERE activity IN ('working', 'at_school') AND stage <> 'incubating')
     SELECT * FROM indoors AS own WHERE district <> 2 AND district <>
       (SELECT district FROM indoors WHERE place = own.place ORDER BY id) ORDER BY id`,
  );
  const [{ node }] = sql(save, "SELECT id AS node FROM node WHERE x_m = 3100 AND y_m = 6700");
  return { save, node, patient, standing: sql(save, "SELECT * FROM standing ORDER BY rank") };
}
