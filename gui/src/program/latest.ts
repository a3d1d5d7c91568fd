import { failedWith } from "../api/client";
import { messageOf } from "../wording";

/** One of the two. */
export interface Outcome<Answer> {
  answer?: Answer;
  failure?: string;
}

const RETRIES = 3;

/** Keeps asking the newest question, and drops the answers to older ones. */
export class Latest<Question, Answer> {
  private wanted?: { question: Question; isSent: boolean; retries: number; outcome?: Outcome<Answer> };
  private underWay = 0;

  /**
   * A browser opens only six connections to a server, so `atOnce` is small: 1 to wait for the older request, and 2 if
   * the newer one cancels it.
   */
  constructor(
    private readonly ask: (question: Question) => Promise<Answer>,
    private readonly atOnce: number,
    private readonly answered: () => void,
  ) {}

  /** Of the newest question, once it has come. */
  get outcome(): Outcome<Answer> | undefined {
    return this.wanted?.outcome;
  }

  /** An answer that is known already saves the request. */
  want(question: Question, known?: Answer): void {
    const outcome = known === undefined ? undefined : { answer: known };
    this.wanted = { question, isSent: outcome !== undefined, retries: 0, outcome };
    void this.send();
  }

  private async send(): Promise<void> {
    const wanted = this.wanted;
    if (!wanted || wanted.isSent || this.underWay === this.atOnce) return;
    wanted.isSent = true;
    this.underWay++;
    try {
      wanted.outcome = { answer: await this.ask(wanted.question) };
    } catch (error) {
      // An older request that arrived later can cancel the newest, and so can another tab.
      if (failedWith(error, "cancelled") && wanted.retries++ < RETRIES) wanted.isSent = false;
      else wanted.outcome = { failure: messageOf(error) };
    }
    this.underWay--;
    void this.send();
    if (wanted === this.wanted && wanted.outcome) this.answered();
  }
}
