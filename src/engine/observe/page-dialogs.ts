import { patch } from '../../dom/patch.js';

/** The argument with which an agent agrees to what the page asked in the call before. */
export const AGREE_KEY = 'answer_yes';

export interface AgentAnswer {
  toolName: string;
  /** The agent says yes to the question that this tool's last call was refused for. */
  agrees: boolean;
}

const openQuestions = new Map<string, string>();

/**
 * Follows the page's `alert`, `confirm` and `prompt`, which would block the tab for good with nobody to
 * answer them.
 */
export class PageDialogs {
  readonly alerts: string[] = [];
  readonly isAttended: boolean;
  /** The person said no to a question. */
  wasDeclined = false;
  /** A question that got a no, because nobody was there and the agent had not agreed to it. */
  unanswered?: { question: string; needsText: boolean };

  constructor(signal: AbortSignal, isAttended: boolean, { toolName, agrees }: AgentAnswer) {
    const agreedTo = agrees ? openQuestions.get(toolName) : undefined;
    openQuestions.delete(toolName);
    this.isAttended = isAttended;
    patch(window, 'alert', signal, (alert) => (message: unknown = '') => {
      this.alerts.push(String(message));
      if (isAttended) alert(message);
    });
    patch(window, 'confirm', signal, (confirm) => (message = '') => {
      if (isAttended) return !(this.wasDeclined = !confirm(message));
      if (String(message) === agreedTo) return true;
      openQuestions.set(toolName, String(message));
      this.unanswered = { question: String(message), needsText: false };
      return false;
    });
    patch(window, 'prompt', signal, (prompt) => (message = '', preset?: string) => {
      const answer = isAttended ? prompt(message, preset) : null;
      if (!isAttended) this.unanswered = { question: String(message), needsText: true };
      else this.wasDeclined = answer === null;
      return answer;
    });
  }
}
