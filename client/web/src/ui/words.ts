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
