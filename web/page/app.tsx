import { effect, signal } from "@preact/signals";
import { Files, Grid3x3, Moon, Sun } from "lucide-preact";
import type { VNode } from "preact";
import { openFile, run } from "./file/state.js";
import { FileView } from "./file/view.js";
import logo from "./logo.svg";
import { Button } from "./parts/controls.js";
import { tab, tell, toast } from "./place.js";
import { PuzzleView } from "./puzzle/view.js";
import { recall, remember } from "./storage.js";

const TABS = [
  { id: "puzzle", label: "One puzzle", Icon: Grid3x3, View: PuzzleView },
  { id: "file", label: "A file", Icon: Files, View: FileView },
] as const;

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const chosenTheme = (): string => recall("theme") || (systemIsDark.matches ? "dark" : "light");
const theme = signal(chosenTheme());
systemIsDark.onchange = () => (theme.value = chosenTheme());
effect(() => void (document.documentElement.dataset.theme = theme.value));

function switchTheme(): void {
  theme.value = theme.value === "dark" ? "light" : "dark";
  // Choosing the system's own theme goes back to following it.
  remember("theme", (theme.value === "dark") === systemIsDark.matches ? "" : theme.value);
}

const isDragging = signal(false);
addEventListener("dragover", (event) => {
  isDragging.value = event.dataTransfer?.types.includes("Files") ?? false;
  if (isDragging.value) event.preventDefault();
});
addEventListener("dragleave", (event) => (isDragging.value &&= event.relatedTarget !== null));
addEventListener("drop", (event) => {
  const files = event.dataTransfer?.files;
  isDragging.value = false;
  if (!files?.length) return;
  event.preventDefault();
  openFile(files[0], { others: files.length - 1 });
});

addEventListener("paste", ({ clipboardData, target, defaultPrevented }) => {
  if (tab.value !== "file" || defaultPrevented || !clipboardData || target instanceof HTMLInputElement) return;
  const [{ files }, text] = [clipboardData, clipboardData.getData("text")];
  // A slip of the hand must not cost the results of a long run.
  if (run.value && (files.length > 0 || text)) tell("Close this file before you paste another.");
  else if (files.length > 0) openFile(files[0], { others: files.length - 1 });
  else if (text) openFile(new File([text], "pasted.txt"));
});

function Tabs(): VNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
    event.preventDefault();
    tab.value = tab.value === "puzzle" ? "file" : "puzzle";
    document.getElementById(`${tab.value}-tab`)?.focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label="What to work on" onKeyDown={onKeyDown}>
      {TABS.map(({ id, label, Icon }) => (
        <button
          role="tab"
          id={`${id}-tab`}
          aria-controls={id}
          aria-selected={tab.value === id}
          tabIndex={tab.value === id ? 0 : -1}
          onClick={() => (tab.value = id)}
        >
          <Icon />
          {label}
        </button>
      ))}
    </div>
  );
}

function Overlays(): VNode {
  return (
    <>
      {isDragging.value && <div class="drop-cover">Drop the file to solve every puzzle in it</div>}
      <div class="toast" role="status">
        {toast.value && <p>{toast.value}</p>}
      </div>
    </>
  );
}

/** A half is made when it first shows, and then keeps its state. */
const visited = new Set<string>();

export function App(): VNode {
  visited.add(tab.value);
  const isDark = theme.value === "dark";
  return (
    <>
      <header class="masthead">
        <h1>
          <img src={logo} alt="" />
          <span>lanedoku</span>
        </h1>
        <Tabs />
        <Button look="quiet icon" icon={isDark ? Sun : Moon} onClick={switchTheme}>
          {isDark ? "Light theme" : "Dark theme"}
        </Button>
      </header>
      <main>
        {TABS.map(({ id, View }) => (
          <div role="tabpanel" id={id} aria-labelledby={`${id}-tab`} hidden={tab.value !== id}>
            {visited.has(id) && <View />}
          </div>
        ))}
      </main>
      <footer>Everything runs in this page. No puzzle or file leaves your machine.</footer>
      <Overlays />
    </>
  );
}
