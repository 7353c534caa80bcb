// Line drawings in a square of 24, for both the panels and the map.
import type { Concern } from "../generated/protocol";

export const strokes = {
  back: "M15 5l-7 7 7 7",
  basket: "M3 10h18l-2 10H5zM8 10l3-6m5 6l-3-6M10 14v2m4-2v2",
  bowl: "M3 12h18a9 8 0 0 1-18 0M9 4v4m6-4v4",
  building: "M3 11l9-7 9 7M5 10v10h14V10M10 20v-6h4v6",
  bulldoze: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5m4-5v5",
  bus: "M5 4h14v13H5zM5 11h14M8 17v3m8-3v3M8.5 14v.1m7-.1v.1",
  carry:
    "M8 13V6a1.5 1.5 0 0 1 3 0v5V4.5a1.5 1.5 0 0 1 3 0V11 6a1.5 1.5 0 0 1 3 0v5.5V9a1.5 1.5 0 0 1 3 0v6c0 8-10 8-13 3l-3-5c1-2 3-1 4 2",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  check: "M5 13l5 5L19 7",
  clinic: "M9 4h6v5h5v6h-5v5H9v-5H4V9h5z",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 3",
  close: "M6 6l12 12M18 6L6 18",
  coins:
    "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M15 9h-4a1.5 1.5 0 0 0 0 3h2a1.5 1.5 0 0 1 0 3H9M12 7v2m0 6v2",
  commands: "M5 7l5 5-5 5M12 18h7",
  cut: "M3 12h5m8 0h5M11 6l-2 12M15 6l-2 12",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  follow: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  help: "M8.5 9a3.5 3.5 0 1 1 5.5 2.9c-1.2.8-2 1.4-2 3.1M12 19v.1",
  host: "M4 18L3 7l5.5 4L12 5l3.5 6L21 7l-1 11z",
  inspect: "M6 3l13 9-6 1.5L10 20z",
  junction: "M9 3v6H3M15 3v6h6M9 21v-6H3M15 21v-6h6",
  layers: "M12 4l9 5-9 5-9-5zM3 14l9 5 9-5",
  link: "M10 14l4-4M8.5 11L6 13.5a3.2 3.2 0 0 0 4.5 4.5l2.5-2.5M15.5 13l2.5-2.5A3.2 3.2 0 0 0 13.5 6L11 8.5",
  locate: "M12 2v4m0 12v4M2 12h4m12 0h4M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12M12 12v.1",
  lock: "M6 11h12v9H6zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  minus: "M5 12h14",
  more: "M4 7h16M4 12h16M4 17h16",
  news: "M4 5h16v14H4zM8 9h8M8 12.5h8M8 16h4",
  next: "M9 5l7 7-7 7",
  park: "M12 21v-5M12 3l5 7h-2.5l4.5 6H5l4.5-6H7z",
  pause: "M8 5v14M16 5v14",
  person: "M12 2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M5 8l7 3 7-3M12 11v4l-4 6m4-6l4 6",
  petition: "M4 10v4h4l9 5V5l-9 5zM8 14l1 6M20 10v4",
  play: "M7 5l12 7-12 7z",
  players:
    "M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6M3 19a6 5 0 0 1 12 0M16 5.5a3 3 0 0 1 0 5M18 14.5a5 5 0 0 1 3 4.5",
  plus: "M5 12h14M12 5v14",
  redo: "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  restyle: "M4 4v16M20 4v16M9.5 4v3m0 3v4m0 3v3M14.5 4v3m0 3v4m0 3v3",
  road: "M8 4L4 20M16 4l4 16M12 5v2m0 4v2m0 4v3",
  save: "M5 4h11l4 4v12H5zM9 4v5h6M9 20v-6h7v6",
  school: "M2 9l10-5 10 5-10 5zM6 11.5V17c4 3 8 3 12 0v-5.5",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5L21 21",
  season: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 3 1 5 4 5m10-5h4c0 3-1 5-4 5M12 15v5m-4 0h8",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  undo: "M9 5l-5 5 5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  virus:
    "M12 7a5 5 0 1 0 0 10 5 5 0 0 0 0-10M12 3v4m0 10v4M3 12h4m10 0h4M5.5 5.5l3 3m7 7l3 3m0-13l-3 3m-7 7l-3 3",
  warning: "M12 4l10 16H2zM12 10v4m0 3v.1",
  whole: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  work: "M3 8h18v11H3zM9 8V5h6v3M3 13h18",
  zone: "M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 17H20m-3.2-3.5V20",
};

export type IconName = keyof typeof strokes;

const concernIcons: Partial<Record<Concern, IconName>> = {
  hunger: "bowl",
  empty_shelves: "basket",
  no_care: "clinic",
  illness: "clinic",
  no_work: "work",
  no_school: "school",
  long_commute: "clock",
  cut_off: "cut",
  high_tax: "coins",
  crowding: "building",
  dangerous_junction: "warning",
  no_park: "park",
  first_district: "flag",
  first_road: "road",
  first_zone: "zone",
};

export const iconOf = (concern: Concern): IconName => concernIcons[concern] ?? "petition";
