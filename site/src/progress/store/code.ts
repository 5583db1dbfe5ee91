/** The saved work of one editor on this page: its code, its history and its verdict. */

import type { Report } from "../../exercise/report";
import { beforeReset, edited, ran, replaced, versionOf } from "./code-history";
import type { CodeSection, ExerciseRecord, Verdict, Version } from "./format";
import { saved } from "./lesson-work";

export class SavedCode {
  constructor(
    readonly section: CodeSection,
    readonly id: string,
    readonly starter: string,
  ) {}

  /** A snippet's record has none of the fields that an exercise's adds. */
  get record(): ExerciseRecord {
    return saved.read()[this.section][this.id] ?? { at: 0 };
  }

  get code(): string {
    return this.record.code ?? this.starter;
  }

  /** How the code in the editor was graded, if it has been. */
  get verdict(): Verdict | undefined {
    return this.verdictOf(this.code);
  }

  verdictOf(code: string): Verdict | undefined {
    return versionOf(this.record, code)?.verdict;
  }

  /** The versions that are not in the editor, newest first. */
  get earlier(): Version[] {
    const { code, record } = this;
    return record.history?.filter((version) => version.code !== code) ?? [];
  }

  get beforeReset(): string | undefined {
    return beforeReset(this.record);
  }

  edit(code: string): void {
    this.update((record) => edited(resumed(record), this.#own(code), Date.now()));
  }

  /** Put other code in the editor, and keep what is there. */
  replace(code: string): void {
    this.update((record) => replaced(resumed(record), this.#own(code), Date.now()));
  }

  ran(code: string, report: Pick<Report, "status" | "passed" | "mistakes">): void {
    const graded = this.section === "exercises";
    if (!graded && code === this.starter) return;
    const [now, passed, functions] = [Date.now(), report.status === "passed", report.passed];
    this.update((before) => {
      const verdict = graded && functions ? { passed, functions } : undefined;
      const record = ran(resumed(before), this.#own(code) ?? "", now, verdict);
      if (!graded) return record;
      record.attempts = (record.attempts ?? 0) + 1;
      record.passed = [...new Set([...(record.passed ?? []), ...(functions ?? [])])];
      if (passed && record.passedAt === undefined) {
        record.passedAt = now;
        record.attemptsToPass = record.attempts;
      }
      for (const message of report.mistakes) {
        record.mistakes = { ...record.mistakes, [message]: (record.mistakes?.[message] ?? 0) + 1 };
      }
      return record;
    });
  }

  update(change: (record: ExerciseRecord) => ExerciseRecord): void {
    saved.update(({ [this.section]: editors }) => {
      editors[this.id] = change(editors[this.id] ?? { at: 0 });
    });
  }

  /** An unchanged starter is not stored, so the student gets the author's next version of it. */
  #own(code: string): string | undefined {
    return code === this.starter ? undefined : code;
  }
}

const resumed = (record: ExerciseRecord): ExerciseRecord => ({ ...record, skipped: undefined });
