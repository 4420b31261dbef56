import { signal } from "@preact/signals";

/** The half of the page that shows. */
export const tab = signal<"puzzle" | "file">("puzzle");

/** A short message that shows for a moment, and that a screen reader speaks. */
export const toast = signal("");
let toastTimer: ReturnType<typeof setTimeout> | undefined;

export function tell(message: string): void {
  toast.value = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.value = ""), 2500 + 50 * message.length);
}
