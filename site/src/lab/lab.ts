/** One lab on the page: it holds the session, and sends Python one event at a time. */

import { find, findAll, say } from "../pages/page";
import { saved } from "../progress/store/lesson-work";
import type { Reaction, SavedSession } from "../runtime/messages";
import { askPython } from "../runtime/page/status";
import { announce, notify } from "../ui/notices";
import { spoken } from "../ui/spoken";
import { disableControls } from "./disabling";
import { Gesture } from "./gestures";
import { listenToControls, listenToHandles } from "./inputs";
import { copyLink, forgetLink, linkedState } from "./links";
import { OwnSession } from "./own-session";
import type { LabEvent } from "./protocol";
import { recordTask, TaskList } from "./tasks";
import type { Trainer } from "./trainer";
import { draw, prepareToDraw, showProblem, withLabels } from "./view";

const SHOW_SECONDS = 4;
const LONGEST_FRAME_SECONDS = 1.1;

/** A solution or a shared link on show. The controls act on it, but it earns and saves nothing. */
interface Guest {
  from: "show" | "link";
  session: SavedSession;
}

class Lab {
  readonly id: string;
  #form: HTMLFormElement;
  #tasks: TaskList;
  #queue: LabEvent[] = [];
  #isDraining = false;
  #canDraw = prepareToDraw();
  #trainer?: Trainer;
  #gesture?: Gesture;
  /** The answer to a slice of training, which is drawn once the next is on its way. */
  #undrawn?: Reaction;
  #own: OwnSession;
  /** The saved session could not be drawn, so the page still shows another. */
  #redrawFailed = false;
  /** Set while the page shows another state than the one that an event would act on. */
  #enableControls?: () => void;
  #guest?: Guest;
  #playing?: HTMLElement;
  /** The next frame of a solution, or the next press of Play. */
  #timer?: ReturnType<typeof setTimeout>;

  constructor(form: HTMLFormElement) {
    this.id = form.dataset.lab ?? "";
    this.#form = form;
    this.#own = new OwnSession(this.id);
    this.#tasks = new TaskList(form);
    if (form.querySelector("[data-task]")) this.#gesture = new Gesture(form, () => this.#release());
    this.#followSaved();
    saved.onChange(() => document.hidden || this.#followSaved());
    document.addEventListener("visibilitychange", () => document.hidden || this.#followSaved());
    listenToControls(form, (event) => this.send(event));
    listenToHandles(find(form, ".view"), (event) => this.send(event));
    this.#mountOnDemandControls();
    form.addEventListener("click", ({ target }) => {
      const button = (target as Element).closest("button");
      if (button?.dataset.play) this.#togglePlay(button);
      else if (button?.dataset.do) {
        const name = button.closest<HTMLElement>("[data-task]")?.dataset.task;
        this.#pause();
        this.send({ type: button.dataset.do, name });
        if (name) find(form, ".stage").scrollIntoView({ block: "nearest" });
      }
    });
  }

  /** Show the saved session, unless this tab is at work on its own. */
  #followSaved(): void {
    if (!this.#isDraining && this.#own.catchUp()) this.send({ type: "redraw" });
  }

  async #mountOnDemandControls(): Promise<void> {
    const send = (event: LabEvent) => this.send(event);
    for (const pad of findAll(this.#form, ".pad-control")) {
      import("./pad").then(({ listenToPad }) => listenToPad(pad, send));
    }
    const control = this.#form.querySelector<HTMLElement>(".training-control");
    if (!control) return;
    const { Trainer } = await import("./trainer");
    this.#trainer = new Trainer(control, find(this.#form, ".stage"), send);
  }

  /** Queue an event. Of consecutive slides or drags, only the newest is kept. */
  send(event: LabEvent): void {
    const bringsState = event.type === "redraw" || event.type === "link";
    if (bringsState && !isPythonReady()) this.#enableControls ??= disableControls(this.#form);
    if (this.#enableControls && !bringsState && event.type !== "unlink") return;
    if (this.#redrawFailed && !bringsState && event.type !== "reset") {
      this.send({ type: "redraw" });
      return;
    }
    // The move is meant for the frame of a solution that is on show now.
    if (this.#guest?.from === "show" && event.type !== "unlink") clearTimeout(this.#timer);
    const last = this.#queue.at(-1);
    if (this.#gesture?.includes(event)) event.passing = true;
    const isAlike = last?.type === event.type && last.name === event.name && last.key === event.key;
    const continues = isAlike && last.passing === event.passing;
    if (continues && (event.type === "slide" || event.type === "drag")) this.#queue.pop();
    if (continues && event.type === "stroke") (last.to as unknown[]).push(...(event.to as []));
    else this.#queue.push(event);
    if (event.type === "link") this.#trainer?.halt();
    if (!event.isSlice) this.#form.ariaBusy = "true";
    if (!this.#isDraining) this.#drain();
  }

  /** Have the tasks judged where a gesture ended: by its last event, if that is still waiting. */
  #release(): void {
    const last = this.#queue.at(-1);
    if (last?.passing && !last.isSlice) last.passing = false;
    else this.send({ type: "release" });
  }

  async #drain(): Promise<void> {
    this.#isDraining = true;
    const failure = find(this.#form, ".failure");
    for (let event = this.#queue.shift(); event; event = this.#queue.shift()) {
      const focused = document.activeElement;
      try {
        await this.#handle(event);
        this.#rescueFocus(focused);
        if (event.type !== "release") failure.textContent = "";
      } catch (error) {
        this.#redrawFailed = event.type === "redraw";
        this.#acceptEvents();
        this.#pause();
        failure.textContent = say("shell.lab_failed", { reason: (error as Error).message });
      }
      if (!event.isSlice && !this.#awaited.length) this.#form.ariaBusy = "false";
    }
    this.#isDraining = false;
    if (!document.hidden) this.#followSaved();
  }

  #acceptEvents(): void {
    this.#enableControls?.();
    this.#enableControls = undefined;
  }

  /** The student's events that are still to be sent. */
  get #awaited(): LabEvent[] {
    return this.#queue.filter((event) => !event.isSlice);
  }

  /** Start, Leave and Back hide themselves when pressed, so keep the focus in the lab. */
  #rescueFocus(focused: Element | null): void {
    if (!focused || !this.#form.contains(focused)) return;
    if (focused.getClientRects().length && !focused.matches(":disabled")) return;
    if (document.activeElement !== focused && document.activeElement !== document.body) return;
    find(this.#form, ".stage").focus({ preventScroll: true });
  }

  async #handle(event: LabEvent): Promise<void> {
    const { type } = event;
    if (type === "unlink") {
      if (this.#guest?.from !== "link") return;
      this.#pause();
      return this.#handle({ type: "back" });
    }
    if (type === "copy" || type === "share") {
      const session = this.#guest?.session ?? this.#own.current;
      const state = session?.attempt ?? session?.state ?? {};
      if (type === "copy") return copyLink(this.id, state);
      return (await import("../classroom/share")).share(this.#form, state);
    }
    const leavesSolution = type === "leave" && this.#guest?.from === "show";
    if (leavesSolution || ["back", "begin", "show"].includes(type)) this.#visit();
    if (type === "show") return this.#showSolution(event.name ?? "");
    const reply = await askPython({
      op: "lab",
      lab: this.id,
      session: this.#guest?.session ?? this.#own.current,
      event: type === "back" || type === "redraw" ? null : event,
      done: this.#tasks.done,
      guest: Boolean(this.#guest),
    });
    await this.#canDraw;
    this.#redrawFailed = false;
    this.#acceptEvents();
    this.#drawSlice();
    if ("badLink" in reply) return notify(reply.badLink);
    const from = type === "link" ? "link" : this.#guest?.from;
    if (from && event.isSlice) this.#guest = { from, session: reply.session };
    else if (from) {
      const caption = say(from === "link" ? "shell.shared_example" : "shell.trying_solution");
      this.#visit({ from, session: reply.session }, caption);
    } else {
      this.#own.current = reply.session;
      if (type !== "redraw") this.#save(event, reply);
    }
    if (type === "press" && !reply.changed && event.play !== "on") notify(say("shell.no_change"));
    this.#trainer?.heard(event, reply);
    if (event.isSlice) {
      this.#undrawn = reply;
      if (this.#queue[0]?.isSlice) setTimeout(() => this.#drawSlice());
      else this.#drawSlice();
    } else if (type === "release") this.#tasks.update(reply.earned, reply.notes, reply.challenge);
    else if (!this.#draw(reply) && type !== "redraw") {
      announce(event.type === "stroke" ? withDrawing(event, reply) : reply.description);
    }
  }

  #drawSlice(): void {
    const reply = this.#undrawn;
    this.#undrawn = undefined;
    if (reply) this.#draw(reply);
  }

  /** Returns whether the tasks had something to announce. */
  #draw(drawing: Reaction): boolean {
    draw(this.#form, drawing, new Set(this.#awaited.map((event) => event.name)));
    const { refusal } = drawing;
    if (refusal) showProblem(find(this.#form, `[data-control="${refusal.name}"]`), refusal.problem);
    if (this.#playing) this.#keepPlaying(this.#playing, drawing);
    return this.#tasks.update(drawing.earned, drawing.notes, drawing.challenge);
  }

  #save(event: LabEvent, reply: Reaction): void {
    if (!event.isSlice) this.#own.save();
    else this.#own.saveSoon();
    if (event.type === "commit" && reply.challenge) {
      recordTask(reply.challenge, (task) => {
        if (task.doneAt === undefined) task.attempts = (task.attempts ?? 0) + 1;
      });
    }
  }

  /** Put a guest session on show; or, with no arguments, go back to the student's own. */
  #visit(guest?: Guest, caption = ""): void {
    if (!guest) clearTimeout(this.#timer);
    if (this.#guest?.from === "link" && guest?.from !== "link") forgetLink();
    this.#guest = guest;
    const banner = find(this.#form, ".guest");
    banner.hidden = !guest;
    find(banner, "p").replaceChildren(...withLabels(this.#form, caption));
  }

  async #showSolution(task: string): Promise<void> {
    recordTask(task, (record) => {
      record.shownAt ??= Date.now();
    });
    const { frames, captions } = await askPython({ op: "show", lab: this.id, task });
    await this.#canDraw;
    const pause = 1000 * Math.min(LONGEST_FRAME_SECONDS, SHOW_SECONDS / frames.length);
    const advance = (place: number) => {
      const frame = frames[place];
      if (!frame) return;
      const caption = say("shell.showing", {
        step: place + 1,
        steps: frames.length,
        move: captions[place] ?? "",
      });
      this.#visit({ from: "show", session: frame.session }, caption);
      this.#draw(frame);
      announce(spoken(find(this.#form, ".guest p")));
      if (!this.#queue.length) this.#timer = setTimeout(advance, pause, place + 1);
    };
    advance(0);
  }

  #togglePlay(button: HTMLElement): void {
    const wasPlaying = this.#playing === button;
    this.#pause();
    if (wasPlaying) return;
    this.#playing = button;
    button.textContent = say("shell.pause");
    this.send({ type: "press", name: button.dataset.play, play: "start" });
  }

  #keepPlaying(button: HTMLElement, { changed }: Reaction): void {
    clearTimeout(this.#timer);
    const press = () => this.send({ type: "press", name: button.dataset.play, play: "on" });
    if (changed) this.#timer = setTimeout(press, 1000 * Number(button.dataset.seconds));
    else if (!this.#queue.length) this.#pause();
  }

  #pause(): void {
    this.#trainer?.halt();
    if (!this.#playing) return;
    clearTimeout(this.#timer);
    this.#playing.textContent = say("shell.play");
    this.#playing = undefined;
  }
}

const isPythonReady = () => document.documentElement.dataset.python === "ready";

function withDrawing({ name = "" }: LabEvent, reply: Reaction): string {
  return `${reply.controls[name]?.text} ${reply.description}`;
}

export function mountLabs(): void {
  const forms = findAll<HTMLFormElement>(document, "[data-lab]");
  const labs = forms.map((form) => new Lab(form));
  const openLink = () => {
    const link = linkedState();
    if (!link) return;
    const place = labs.findIndex((lab) => lab.id === link.lab);
    if (place < 0) notify(say("shell.no_such_lab"));
    labs[place]?.send({ type: "link", state: link.state });
    forms[place]?.scrollIntoView();
  };
  addEventListener("hashchange", () => {
    // The browser's Back button leaves a shared example, as the lab's own does.
    if (!linkedState()) for (const lab of labs) lab.send({ type: "unlink" });
    openLink();
  });
  openLink();
}
