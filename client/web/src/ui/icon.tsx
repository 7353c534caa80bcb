import type { VNode } from "preact";

const strokes = {
  back: "M15 5l-7 7 7 7",
  building: "M3 11l9-7 9 7M5 10v10h14V10M10 20v-6h4v6",
  bulldoze: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5m4-5v5",
  bus: "M5 4h14v13H5zM5 11h14M8 17v3m8-3v3M8.5 14v.1m7-.1v.1",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  commands: "M5 7l5 5-5 5M12 18h7",
  follow: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  junction: "M9 3v6H3M15 3v6h6M9 21v-6H3M15 21v-6h6",
  layers: "M12 4l9 5-9 5-9-5zM3 14l9 5 9-5",
  link: "M10 14l4-4M8.5 11L6 13.5a3.2 3.2 0 0 0 4.5 4.5l2.5-2.5M15.5 13l2.5-2.5A3.2 3.2 0 0 0 13.5 6L11 8.5",
  next: "M9 5l7 7-7 7",
  restyle: "M4 4v16M20 4v16M9.5 4v3m0 3v4m0 3v3M14.5 4v3m0 3v4m0 3v3",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  close: "M6 6l12 12M18 6L6 18",
  help: "M8.5 9a3.5 3.5 0 1 1 5.5 2.9c-1.2.8-2 1.4-2 3.1M12 19v.1",
  inspect: "M6 3l13 9-6 1.5L10 20z",
  locate: "M12 2v4m0 12v4M2 12h4m12 0h4M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12M12 12v.1",
  minus: "M5 12h14",
  pause: "M8 5v14M16 5v14",
  play: "M7 5l12 7-12 7z",
  plus: "M5 12h14M12 5v14",
  road: "M8 4L4 20M16 4l4 16M12 5v2m0 4v2m0 4v3",
  save: "M5 4h11l4 4v12H5zM9 4v5h6M9 20v-6h7v6",
  whole: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
};

export type IconName = keyof typeof strokes;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={strokes[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  pressed?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, pressed, onClick }: IconButtonProps): VNode {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
