import { parse, type Expression, type ModuleDeclaration, type Program, type Statement } from 'acorn';
import { messageOf } from '../core/errors.js';
import { runScript, type ScriptLimits } from './run-script.js';

const AS_FUNCTION_BODY = {
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
  allowHashBang: false,
};

const parseBody = (source: string): Program =>
  parse(source, { ecmaVersion: 'latest', preserveParens: true, ...AS_FUNCTION_BODY });

/** The expressions whose value a console would print for this statement, in source order. */
function finalExpressions(statement: Statement | ModuleDeclaration | null | undefined): Expression[] {
  switch (statement?.type) {
    case 'ExpressionStatement':
      return [statement.expression];
    case 'BlockStatement':
      return finalExpressions(lastOf(statement.body));
    case 'IfStatement':
      return [statement.consequent, statement.alternate].flatMap(finalExpressions);
    case 'TryStatement':
      return [statement.block, statement.handler?.body].flatMap(finalExpressions);
    default:
      return [];
  }
}

/** A stray semicolon or a helper function may follow the expression that matters. */
const lastOf = (body: Program['body']): Program['body'][number] | undefined =>
  body.findLast(({ type }) => type !== 'EmptyStatement' && type !== 'FunctionDeclaration');

function withReturns(source: string): string {
  const endings = finalExpressions(lastOf(parseBody(source).body));
  return endings.reduceRight(
    (text, { start }) => `${text.slice(0, start)}return ${text.slice(start)}`,
    source,
  );
}

/** As in a console, `{a: 1}` is an object and not a block. */
function asObjectLiteral(script: string): string | undefined {
  try {
    return /^\s*\{/.test(script) ? withReturns(`(${script.trimEnd().replace(/;$/, '')}\n)`) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Source text that runs an agent's script in a scope of its own, with no `eval`, and gives a `ScriptReport`.
 */
export function wrapScript(script: string, limits: ScriptLimits): string {
  try {
    return `(${String(runScript)})(async () => {\n${asObjectLiteral(script) ?? withReturns(script)}\n}, ${JSON.stringify(limits)})`;
  } catch (error) {
    throw new Error(`SyntaxError: ${messageOf(error)}. Nothing ran.`, { cause: error });
  }
}
