export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "living_street" becomes "Living street". */
export function choiceName(choice: string): string {
  return sentence(choice.replaceAll("_", " "));
}

export function timeOfDay(minute: number): string {
  return [Math.floor(minute / 60), minute % 60].map((n) => String(n).padStart(2, "0")).join(":");
}

export function count(n: number): string {
  return n.toLocaleString("en");
}

export const counted = (n: number, noun: string): string =>
  `${count(n)} ${noun}${n === 1 ? "" : "s"}`;

/** Such as "2 d 5 h" or "40 min". */
export function timeSpan(minutes: number): string {
  const [days, hours] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24];
  if (days > 0) return `${days} d ${hours} h`;
  return hours > 0 ? `${hours} h ${minutes % 60} min` : `${minutes} min`;
}

/** To six decimals or, if it is small, six digits, so that only 0 reads as 0. */
export const precisely = (n: number): string =>
  String(Number(Math.abs(n) < 1 ? n.toPrecision(6) : n.toFixed(6)));
