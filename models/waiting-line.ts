interface Waiting {
  timer: NodeJS.Timeout;
  /** How many other requests have ended since this one was sent. */
  passed: number;
}

/**
 * Times the requests to one server. A server that takes one request at a time keeps the others in a queue, and that wait
 * is no fault of theirs. So a request's time starts again whenever one ends that may have been ahead of it.
 */
export class WaitingLine {
  private readonly waiting = new Set<Waiting>();
  private longest = 0;

  /** Returns what to call once the request has ended. */
  join(timeoutMs: number, onTimeout: () => void): () => void {
    const leave = (): void => {
      clearTimeout(own.timer);
      if (!this.waiting.delete(own)) return;
      for (const other of this.waiting) if (++other.passed < this.longest) other.timer.refresh();
    };
    const expire = (): void => {
      leave();
      onTimeout();
    };
    const own: Waiting = { timer: setTimeout(expire, timeoutMs), passed: 0 };
    this.waiting.add(own);
    this.longest = Math.max(this.longest, this.waiting.size);
    return leave;
  }
}
