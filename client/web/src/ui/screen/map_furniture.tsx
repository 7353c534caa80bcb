import type { VNode } from "preact";
import type { Game } from "../../game";
import type { Camera } from "../../map/camera";
import { IconButton } from "../icon";
import { useWatch } from "../watch";

const SCALE_MAX_PX = 110;
const COPYRIGHT_PAGE = "https://www.openstreetmap.org/copyright";

function Compass({ camera }: { camera: Camera }): VNode {
  const { bearingDeg, pitchDeg } = useWatch(camera);
  const label =
    Math.abs(bearingDeg) >= 0.5 ? "Face north" : pitchDeg > 1 ? "Look straight down" : "Tilt";
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      data-repeats
      onClick={() => camera.straighten()}
    >
      <svg
        class="icon compass"
        viewBox="0 0 24 24"
        aria-hidden="true"
        style={{ transform: `rotateX(${pitchDeg / 2}deg) rotate(${-bearingDeg}deg)` }}
      >
        <path d="M12 1l5 11H7z" />
        <path d="M12 23l5-11H7z" />
      </svg>
    </button>
  );
}

export function ZoomButtons({ camera }: { camera: Camera }): VNode {
  return (
    <div class="panel zoom">
      <Compass camera={camera} />
      <IconButton icon="plus" label="Zoom in" repeats onClick={() => camera.zoom(1)} />
      <IconButton icon="minus" label="Zoom out" repeats onClick={() => camera.zoom(-1)} />
      <IconButton icon="whole" label="Whole town" onClick={() => camera.showAll()} />
    </div>
  );
}

function ScaleBar({ camera }: { camera: Camera }): VNode {
  const { mPerPx } = useWatch(camera);
  const mostM = SCALE_MAX_PX * mPerPx;
  const power = 10 ** Math.floor(Math.log10(mostM));
  const lengthM = power * ([5, 2].find((digit) => digit * power <= mostM) ?? 1);
  return (
    <span class="scale" style={{ width: `${lengthM / mPerPx}px` }}>
      {lengthM < 1000 ? `${lengthM} m` : `${lengthM / 1000} km`}
    </span>
  );
}

function Coordinates({ game }: { game: Game }): VNode | null {
  const at = useWatch(game.pointer);
  return at ? <span class="coordinates">{at.map(Math.round).join(", ")}</span> : null;
}

export function MapFooter({ game }: { game: Game }): VNode {
  const { credit } = game.welcome;
  return (
    <footer class="map-footer">
      <Coordinates game={game} />
      <ScaleBar camera={game.camera} />
      {credit && (
        <a href={COPYRIGHT_PAGE} target="_blank" rel="noreferrer">
          {credit}
        </a>
      )}
    </footer>
  );
}
