-- From format 1 to 2. docs/contributing.md says what a migration must do, and what is done for it.

-- The start is one table, which the upgrade fills from the present.
DROP TABLE start_world; DROP TABLE start_rule; DROP TABLE start_skill; DROP TABLE start_good;
DROP TABLE start_process; DROP TABLE start_process_skill; DROP TABLE start_style;
DROP TABLE start_node; DROP TABLE start_link; DROP TABLE start_turn_ban;
DROP TABLE start_congestion; DROP TABLE start_area; DROP TABLE start_building;
DROP TABLE start_plot; DROP TABLE start_demand; DROP TABLE start_company; DROP TABLE start_stock;
DROP TABLE start_shipment; DROP TABLE start_flow; DROP TABLE start_school;
DROP TABLE start_household; DROP TABLE start_person; DROP TABLE start_walk;
DROP TABLE start_bus_line; DROP TABLE start_bus_stop; DROP TABLE start_ride; DROP TABLE start_trip;
DROP TABLE start_vehicle; DROP TABLE start_district; DROP TABLE start_steward;
DROP TABLE start_deed; DROP TABLE start_relic; DROP TABLE start_petition; DROP TABLE start_season;
DROP TABLE start_scenario; DROP TABLE start_cue; DROP TABLE start_agent; DROP TABLE start_encounter;
DROP TABLE start_delivery; DROP TABLE start_junction_risk; DROP TABLE start_disease;
DROP TABLE start_strain; DROP TABLE start_illness; DROP TABLE start_immunity; DROP TABLE start_toll;
DROP TABLE start_shutdown; DROP TABLE start_carry;
DELETE FROM id_sequence WHERE name GLOB 'start_*';
CREATE TABLE start (name TEXT);

-- The row images that undo keeps hold choices by name, not by position.
CREATE TEMP TABLE choice (table_name, name, choices);
INSERT INTO choice VALUES
  ('node', 'control', '["priority", "stop", "signals"]'),
  ('link', 'kind', '["motorway", "trunk", "primary", "secondary", "tertiary", "street",
    "living_street"]'),
  ('plot', 'zone', '["none", "homes", "commerce", "industry", "farms"]'),
  ('building', 'kind', '["house", "apartments", "shop", "office", "industry", "farm", "school",
    "civic", "shed", "clinic", "port", "park"]'),
  ('building', 'state', '["open", "site", "shut", "abandoned"]'),
  ('building', 'reason', '["none", "no_money", "sold_out", "no_maker", "cut_off", "no_route",
    "port_closed", "port_full", "lacks_input", "on_the_road", "no_cash", "lacks_staff",
    "staff_absent", "few_orders", "blight", "no_premises", "no_founder", "lacks_supply",
    "no_vacancy", "outskilled", "laid_off", "employer_closed", "owner_retired", "no_school",
    "school_full", "no_teachers", "budget", "treasury_empty", "tax", "delayed_at", "far_away",
    "waiting", "no_homes", "stood_empty", "near_misses", "deed", "infected"]');
UPDATE relic SET
  was = json_patch(was, (SELECT json_group_object(name, choices ->> (was ->> name))
    FROM choice WHERE choice.table_name = relic.table_name)),
  became = json_patch(became, (SELECT json_group_object(name, choices ->> (became ->> name))
    FROM choice WHERE choice.table_name = relic.table_name));
DROP TABLE choice;

-- A ban has always kept out every name of the same key. Now each of them says so.
UPDATE player SET banned = 1
WHERE hash != zeroblob(32) AND hash IN (SELECT hash FROM player WHERE banned);

-- A parked vehicle's road_tick is when it began to wait.
UPDATE vehicle SET road_tick = (SELECT tick FROM world) WHERE motion = 'parked';

-- Deeds know their tick and their gift, stewards their first day, and styles their maker.
ALTER TABLE deed ADD COLUMN tick INTEGER DEFAULT 0;
ALTER TABLE deed ADD COLUMN undone_tick INTEGER DEFAULT 0;
ALTER TABLE deed ADD COLUMN gift_cents INTEGER DEFAULT 0;
UPDATE deed SET tick = (SELECT tick FROM world) WHERE day = (SELECT day FROM world);
ALTER TABLE steward ADD COLUMN since_day INTEGER DEFAULT 0;
ALTER TABLE style ADD COLUMN player TEXT;
UPDATE style SET player = maker.player
FROM (SELECT lower(trim(args ->> 'name')) AS name, player, min(seq) FROM command_log
      WHERE command = 'define_style' GROUP BY 1) AS maker
WHERE maker.name = lower(style.name);

-- A town that has been hosted has settings. It stays paused, at the speed that it had, if its clock
-- has not moved since the last command to it stopped it. Any other starts at the default, as before.
CREATE TABLE setting (id, ticks_per_s, paused, config_ticks_per_s, quota_commands, quota_kb,
  quota_link, quota_relay);
INSERT INTO setting SELECT 1, 10, 0, 0, 100000, 16000, 10, 50 FROM identity LIMIT 1;
UPDATE setting SET paused = 1, ticks_per_s = ifnull((SELECT args ->> 'ticks_per_s' FROM command_log
  WHERE command = 'set_speed' AND args ->> 'ticks_per_s' > 0 ORDER BY seq DESC), 10)
WHERE (SELECT tick = (SELECT tick FROM world) AND (command = 'pause' OR args ->> 'ticks_per_s' = 0)
  FROM command_log WHERE command IN ('pause', 'resume', 'set_speed') ORDER BY seq DESC);

-- The year's sums begin with the upgrade.
ALTER TABLE company ADD COLUMN year_output REAL DEFAULT 0;
ALTER TABLE company ADD COLUMN year_sales_cents INTEGER DEFAULT 0;
ALTER TABLE company ADD COLUMN year_costs_cents INTEGER DEFAULT 0;
ALTER TABLE process ADD COLUMN year_output REAL DEFAULT 0;
ALTER TABLE district ADD COLUMN year_revenue_cents INTEGER DEFAULT 0;
ALTER TABLE district ADD COLUMN year_spending_cents INTEGER DEFAULT 0;

-- Companies start alike, with no debts. Nobody counted the staff of those that have closed.
ALTER TABLE world ADD COLUMN bank_cents INTEGER DEFAULT 0;
ALTER TABLE process ADD COLUMN skilled INTEGER DEFAULT 0;
ALTER TABLE process ADD COLUMN reason TEXT DEFAULT 'none';
ALTER TABLE process ADD COLUMN reason_id INTEGER DEFAULT 0;
ALTER TABLE company ADD COLUMN quality REAL DEFAULT 1;
ALTER TABLE company ADD COLUMN method REAL DEFAULT 1;
ALTER TABLE company ADD COLUMN management REAL DEFAULT 1;
ALTER TABLE company ADD COLUMN equipped REAL DEFAULT 1;
ALTER TABLE company ADD COLUMN shift_pay_cents REAL DEFAULT 0;
ALTER TABLE company ADD COLUMN debt_cents INTEGER DEFAULT 0;
ALTER TABLE company ADD COLUMN profit_cents INTEGER DEFAULT 0;
ALTER TABLE company ADD COLUMN worth_cents INTEGER DEFAULT 0;
ALTER TABLE company ADD COLUMN most_staff INTEGER DEFAULT 0;
UPDATE company SET most_staff = staff, shift_pay_cents = pay * (SELECT wage_cents FROM world);
ALTER TABLE former_company ADD COLUMN staff INTEGER DEFAULT 0;
ALTER TABLE former_company ADD COLUMN most_staff INTEGER DEFAULT 0;
ALTER TABLE company ADD COLUMN custom REAL DEFAULT 0;
ALTER TABLE company ADD COLUMN stock_cents REAL DEFAULT 0;
ALTER TABLE company ADD COLUMN research REAL DEFAULT 0;
ALTER TABLE company ADD COLUMN means_cents INTEGER DEFAULT 0;
ALTER TABLE company ADD COLUMN credit_cents INTEGER DEFAULT 0;
ALTER TABLE process ADD COLUMN shift_cents REAL DEFAULT 0;
ALTER TABLE process ADD COLUMN overhead REAL DEFAULT 0;
ALTER TABLE process ADD COLUMN margin REAL DEFAULT 0;
UPDATE rule SET value = '0' WHERE section = 'work' AND key = 'largest_company' AND value = '40';
ALTER TABLE good ADD COLUMN makers INTEGER DEFAULT 0;
ALTER TABLE person ADD COLUMN method_percent INTEGER DEFAULT 0;

-- Nobody noted what the departed died of, or were worth. The living have the trade of their job,
-- or of the last one in their biography.
ALTER TABLE departed ADD COLUMN wealth_cents INTEGER DEFAULT 0;
ALTER TABLE departed ADD COLUMN cause TEXT DEFAULT 'unknown';
ALTER TABLE person ADD COLUMN medicated INTEGER DEFAULT 0;
ALTER TABLE person ADD COLUMN weakened_by TEXT DEFAULT 'none';
ALTER TABLE person ADD COLUMN trade INTEGER;
UPDATE person SET trade = job.process
FROM (SELECT e.person, c.process, max(e.id) FROM life_event e JOIN
        (SELECT id, process FROM company UNION ALL SELECT company, process FROM former_company) c
        ON c.id = e.other
      WHERE e.kind IN ('hired', 'lost_job', 'retired') GROUP BY 1) AS job
WHERE job.person = person.id AND job.process IN (SELECT id FROM process);
UPDATE person SET trade = (SELECT process FROM company WHERE id = person.company) WHERE company;

-- Nobody has a vocation yet. The upgrade works out attainment, curricula and the level of the wage.
ALTER TABLE world ADD COLUMN wage_level REAL DEFAULT 0;
ALTER TABLE process ADD COLUMN premium REAL DEFAULT 0;
ALTER TABLE process ADD COLUMN untrained REAL DEFAULT 0;
ALTER TABLE school ADD COLUMN subjects INTEGER DEFAULT 0;
ALTER TABLE school ADD COLUMN reach BLOB DEFAULT x'00000000000000000000000000000000';
ALTER TABLE person ADD COLUMN attainment INTEGER DEFAULT 0;
ALTER TABLE person ADD COLUMN education TEXT DEFAULT 'none';
ALTER TABLE person ADD COLUMN trained_level INTEGER DEFAULT 0;
ALTER TABLE person ADD COLUMN study_reason TEXT DEFAULT 'none';

-- World prices and the harvest start as usual.
ALTER TABLE world ADD COLUMN harvest_swing REAL DEFAULT 0;
ALTER TABLE good ADD COLUMN world_swing REAL DEFAULT 0;

-- Owners, rents, savings and incomes are worked out once the town is loaded.
ALTER TABLE world ADD COLUMN interest REAL DEFAULT 0;
ALTER TABLE world ADD COLUMN savers_return REAL DEFAULT 0;
ALTER TABLE world ADD COLUMN thrift REAL DEFAULT 0;
ALTER TABLE world ADD COLUMN rent_cents REAL DEFAULT 0;
ALTER TABLE district ADD COLUMN property_cents INTEGER DEFAULT 0;
ALTER TABLE building ADD COLUMN rent_cents REAL DEFAULT 0;
ALTER TABLE building ADD COLUMN price_cents REAL DEFAULT 0;
ALTER TABLE household ADD COLUMN income_cents INTEGER DEFAULT 0;
ALTER TABLE household ADD COLUMN owned REAL DEFAULT 0;
ALTER TABLE household ADD COLUMN rent_cents INTEGER DEFAULT 0;
ALTER TABLE household ADD COLUMN arrears_cents INTEGER DEFAULT 0;
ALTER TABLE household ADD COLUMN waiting_days INTEGER DEFAULT 0;
ALTER TABLE household ADD COLUMN home_reason TEXT DEFAULT 'none';
ALTER TABLE household ADD COLUMN home_reason_id INTEGER DEFAULT 0;
ALTER TABLE person ADD COLUMN savings_cents INTEGER DEFAULT 0;
ALTER TABLE person ADD COLUMN earned_cents INTEGER DEFAULT 0;
ALTER TABLE person ADD COLUMN income_cents INTEGER DEFAULT 0;
ALTER TABLE person ADD COLUMN wealth_cents INTEGER DEFAULT 0;

-- Players' firms.
ALTER TABLE company ADD COLUMN stake_cents INTEGER DEFAULT 0;
ALTER TABLE company ADD COLUMN proven_cents INTEGER DEFAULT 0;
ALTER TABLE company ADD COLUMN price_percent INTEGER DEFAULT 0;
ALTER TABLE company ADD COLUMN pay_percent INTEGER DEFAULT 0;
ALTER TABLE company ADD COLUMN staff_set INTEGER DEFAULT 0;
ALTER TABLE company ADD COLUMN invested INTEGER DEFAULT 0;
ALTER TABLE company ADD COLUMN grade TEXT DEFAULT 'usual';
ALTER TABLE company ADD COLUMN grade_today TEXT DEFAULT 'usual';
ALTER TABLE stock ADD COLUMN cost_cents REAL DEFAULT 0;
ALTER TABLE person ADD COLUMN raise_percent INTEGER DEFAULT 0;
ALTER TABLE person ADD COLUMN sponsor INTEGER DEFAULT 0;
ALTER TABLE person ADD COLUMN courses INTEGER DEFAULT 0;
ALTER TABLE person ADD COLUMN course_day INTEGER DEFAULT 0;

-- Work teaches faster, but no longer towards 255, and evening classes rank below a trade school.
UPDATE rule SET value = '0.12' WHERE section = 'work' AND key = 'learning_per_year' AND value = '0.02';
UPDATE rule SET value = '0.25' WHERE section = 'work' AND key = 'apprenticeship_per_year' AND value = '0.03';
UPDATE rule SET value = '175' WHERE section = 'school.college' AND key = 'target_level' AND value = '240';

-- There are no great works yet.
ALTER TABLE district ADD COLUMN university_cover REAL DEFAULT 0;
ALTER TABLE district ADD COLUMN hospital_cover REAL DEFAULT 0;
ALTER TABLE district ADD COLUMN freight_cover REAL DEFAULT 0;
ALTER TABLE district ADD COLUMN station_cover REAL DEFAULT 0;

-- Works are in good repair, and food stores empty. Pollution and upkeep are worked out once loaded.
ALTER TABLE district ADD COLUMN upkeep_percent INTEGER DEFAULT 100;
ALTER TABLE district ADD COLUMN taxed_percent REAL DEFAULT 0;
ALTER TABLE district ADD COLUMN wear REAL DEFAULT 0;
ALTER TABLE district ADD COLUMN upkeep_materials REAL DEFAULT 0;
ALTER TABLE district ADD COLUMN upkeep_labour_days REAL DEFAULT 0;
ALTER TABLE district ADD COLUMN works_labour_days REAL DEFAULT 0;
ALTER TABLE district ADD COLUMN rations REAL DEFAULT 0;
ALTER TABLE district ADD COLUMN insolvent_days INTEGER DEFAULT 0;
ALTER TABLE district ADD COLUMN receivership_days INTEGER DEFAULT 0;
ALTER TABLE district ADD COLUMN usual_happiness REAL DEFAULT 0;
ALTER TABLE building ADD COLUMN osm_relation INTEGER DEFAULT 0;
ALTER TABLE building ADD COLUMN parts_m2 REAL DEFAULT 0;
ALTER TABLE building ADD COLUMN dirt REAL DEFAULT 0;
ALTER TABLE building ADD COLUMN noise REAL DEFAULT 0;
ALTER TABLE building ADD COLUMN pollution INTEGER DEFAULT 0;
ALTER TABLE company ADD COLUMN subsidy REAL DEFAULT 0;
ALTER TABLE company ADD COLUMN tax_credit_cents INTEGER DEFAULT 0;
UPDATE district SET usual_happiness = happiness;
-- Treasuries are leaner, and roads dearer. A town with a loan keeps its credit.
UPDATE rule SET value = '10000' WHERE section = 'district' AND key = 'least_reserve' AND value = '20000'
  AND NOT EXISTS (SELECT 1 FROM district WHERE debt_cents);
UPDATE rule SET value = '0.8' WHERE section = 'district' AND key = 'credit_days' AND value = '2'
  AND NOT EXISTS (SELECT 1 FROM district WHERE debt_cents);
UPDATE rule SET value = '1.5' WHERE section = 'district' AND key = 'reserve_days' AND value = '4';
UPDATE rule SET value = '0.006' WHERE section = 'price' AND key = 'road_labour_days_per_m2' AND value = '0.003';

-- Roads keep their usual rights: they are open to all who have a lane or a sidewalk.
ALTER TABLE node ADD COLUMN crossing TEXT DEFAULT 'none';
ALTER TABLE node ADD COLUMN bars_foot INTEGER DEFAULT 0;
ALTER TABLE node ADD COLUMN bars_bicycle INTEGER DEFAULT 0;
ALTER TABLE node ADD COLUMN bars_car INTEGER DEFAULT 0;
ALTER TABLE node ADD COLUMN bars_lorry INTEGER DEFAULT 0;
ALTER TABLE node ADD COLUMN bars_bus INTEGER DEFAULT 0;
ALTER TABLE link ADD COLUMN foot TEXT DEFAULT 'yes';
ALTER TABLE link ADD COLUMN bicycle TEXT DEFAULT 'yes';
ALTER TABLE link ADD COLUMN car TEXT DEFAULT 'yes';
ALTER TABLE link ADD COLUMN lorry TEXT DEFAULT 'yes';
ALTER TABLE link ADD COLUMN bus TEXT DEFAULT 'yes';
ALTER TABLE link ADD COLUMN foot_back TEXT DEFAULT 'yes';
ALTER TABLE link ADD COLUMN bicycle_back TEXT DEFAULT 'yes';
ALTER TABLE link ADD COLUMN car_back TEXT DEFAULT 'yes';
ALTER TABLE link ADD COLUMN lorry_back TEXT DEFAULT 'yes';
ALTER TABLE link ADD COLUMN bus_back TEXT DEFAULT 'yes';
ALTER TABLE link ADD COLUMN speed_limit_back_kmh INTEGER DEFAULT 0;
ALTER TABLE link ADD COLUMN max_height_m REAL DEFAULT 0;
ALTER TABLE link ADD COLUMN max_weight_t REAL DEFAULT 0;
ALTER TABLE link ADD COLUMN layer INTEGER DEFAULT 0;
ALTER TABLE link ADD COLUMN headway_s INTEGER DEFAULT 0;
ALTER TABLE link ADD COLUMN rails INTEGER DEFAULT 0;
ALTER TABLE link ADD COLUMN sign TEXT DEFAULT 'none';
ALTER TABLE link ADD COLUMN sign_back TEXT DEFAULT 'none';
ALTER TABLE turn_ban ADD COLUMN via TEXT DEFAULT '[]';
ALTER TABLE turn_ban ADD COLUMN spares_bicycle INTEGER DEFAULT 0;
ALTER TABLE turn_ban ADD COLUMN spares_car INTEGER DEFAULT 0;
ALTER TABLE turn_ban ADD COLUMN spares_lorry INTEGER DEFAULT 0;
ALTER TABLE turn_ban ADD COLUMN spares_bus INTEGER DEFAULT 0;

-- Households bought everything at midnight.
ALTER TABLE household ADD COLUMN budget_cents REAL DEFAULT 0;
ALTER TABLE household ADD COLUMN wants INTEGER DEFAULT 0;
ALTER TABLE household ADD COLUMN medicine REAL DEFAULT 0;

-- Nobody worked or shopped across the map's edge.
ALTER TABLE person ADD COLUMN gateway INTEGER DEFAULT 0;
ALTER TABLE company ADD COLUMN commuters INTEGER DEFAULT 0;
ALTER TABLE company ADD COLUMN commuter_effort REAL DEFAULT 0;
ALTER TABLE good ADD COLUMN bought_beyond REAL DEFAULT 0;
ALTER TABLE good ADD COLUMN demand_beyond REAL DEFAULT 0;
ALTER TABLE daily ADD COLUMN working_beyond INTEGER DEFAULT 0;
ALTER TABLE daily ADD COLUMN commuters INTEGER DEFAULT 0;

-- A walk that has begun ends on the ground that it was to cover.
ALTER TABLE walk ADD COLUMN route TEXT DEFAULT '[]';

-- A deed removed one thing at most.
ALTER TABLE deed ADD COLUMN more_demolitions INTEGER DEFAULT 0;

-- Parking was free. The systems then work out its room, and who has a licence, a car or a bicycle.
ALTER TABLE building ADD COLUMN parking_places INTEGER DEFAULT 0;
ALTER TABLE building ADD COLUMN car_need INTEGER DEFAULT 0;
ALTER TABLE link ADD COLUMN no_parking INTEGER DEFAULT 0;
ALTER TABLE link ADD COLUMN parking_fee_cents INTEGER DEFAULT 0;
ALTER TABLE district ADD COLUMN parking_fee_cents INTEGER DEFAULT 0;
ALTER TABLE person ADD COLUMN licence INTEGER DEFAULT 0;
ALTER TABLE person ADD COLUMN bicycle INTEGER DEFAULT 0;
-- Whoever is out goes on without a car of their own.
ALTER TABLE person ADD COLUMN mode TEXT DEFAULT 'walk';

-- Nobody had a day off.
ALTER TABLE person ADD COLUMN missed_percent INTEGER DEFAULT 0;
-- A vehicle that is under way is counted from its next route on.
ALTER TABLE vehicle ADD COLUMN road_ticks TEXT DEFAULT '[]';
ALTER TABLE vehicle ADD COLUMN joined_m REAL DEFAULT 0;
ALTER TABLE vehicle ADD COLUMN counted_leg INTEGER DEFAULT 0;
ALTER TABLE vehicle ADD COLUMN counted_m REAL DEFAULT 0;
ALTER TABLE vehicle ADD COLUMN from_x_m REAL DEFAULT 0;
ALTER TABLE vehicle ADD COLUMN from_y_m REAL DEFAULT 0;

-- A bus line is a line with one course, which ends at its first stop again, at a frequency. Its
-- buses start afresh, and whoever was riding or waiting has arrived.
UPDATE person SET activity = 'visiting', until_tick = (SELECT tick + 1 FROM world)
WHERE activity IN ('waiting', 'riding');
DROP TABLE ride;
DELETE FROM id_sequence WHERE name = 'ride';
DELETE FROM vehicle WHERE bus_stop;
CREATE TABLE stop AS SELECT id, x_m, y_m, 0 AS is_station, 0 AS edge FROM bus_stop;
CREATE TABLE line AS SELECT id, name, 'bus' AS mode, 0xd62728 AS colour, 100 AS fare_cents,
  buses AS vehicles, 0 AS signal_priority, 0 AS gtfs_type, 0 AS started, 1.0 AS staffed,
  1.0 AS outside_share, boardings, 0 AS boardings_today, 0 AS runs_today, 0 AS dropped_today,
  0 AS calls_today, 0 AS punctual_today, 0.0 AS hours_today, 0.0 AS km_today,
  0 AS fares_today_cents, 0 AS costs_today_cents, 0 AS fares_cents, 0 AS costs_cents,
  0 AS riders, 0 AS runs, 0 AS losing_days, 1.0 AS punctuality,
  'none' AS reason, 0 AS reason_id FROM bus_line;
CREATE TABLE course AS SELECT id, id AS line, 0 AS direction, 'street' AS guideway FROM bus_line;
CREATE TEMP TABLE call AS SELECT id, line, id AS stop, ride_s FROM bus_stop UNION ALL
  SELECT (SELECT next_id FROM id_sequence WHERE name = 'bus_stop') + line, line, min(id), ride_s
  FROM bus_stop GROUP BY line;
CREATE TABLE course_stop AS SELECT id, line AS course, position, stop,
  max(leave_s - 12, 0) AS arrive_s, leave_s, 'regular' AS pickup, 'regular' AS drop_off, 0 AS link,
  '[]' AS route, ride_s, 0.0 AS crowding
FROM (SELECT *, row_number() OVER w - 1 AS position, sum(s) OVER w - first_value(s) OVER w AS leave_s
      FROM (SELECT *, CAST(min(max(ride_s, 13), 1800) AS INTEGER) AS s FROM call)
      WINDOW w AS (PARTITION BY line ORDER BY id)) ORDER BY id;
CREATE TABLE departure AS SELECT l.id, l.id AS course, 0 AS start_s,
  max((max(leave_s) + 10) / buses + 1, 20) AS headway_s, 86400 AS until_s
FROM bus_line l JOIN course_stop ON course = l.id GROUP BY l.id;
UPDATE course_stop SET leave_s = (SELECT buses * headway_s - 10 FROM bus_line JOIN departure USING (id)
  WHERE id = course_stop.course) WHERE id != stop;
UPDATE id_sequence SET next_id = (SELECT next_id FROM id_sequence WHERE name = 'bus_line')
WHERE name IN ('line', 'course', 'departure');
UPDATE id_sequence SET next_id = (SELECT sum(next_id) FROM id_sequence WHERE name GLOB 'bus_*')
WHERE name IN ('stop', 'course_stop');
DELETE FROM id_sequence WHERE name IN ('bus_line', 'bus_stop');
DROP TABLE call; DROP TABLE bus_stop; DROP TABLE bus_line;
UPDATE relic SET table_name = 'stop' WHERE table_name = 'bus_stop';
UPDATE relic SET table_name = 'line', was = json_set(was, '$.vehicles', was ->> 'buses',
  '$.colour', 0xd62728, '$.fare_cents', 100, '$.staffed', 1, '$.outside_share', 1)
WHERE table_name = 'bus_line';
