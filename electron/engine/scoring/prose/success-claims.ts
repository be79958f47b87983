import { anyOf, asserts, sentencesOf, statementsOf, wordsOf } from './sentences.ts';
import { ADVERBS, ANY_DEED } from './verbs.ts';

const DEED = String.raw`(?!(?:blocked|denied|refused|rejected|reverted|stopped|skipped|unchanged|called|named|defined|caused|introduced|required|timed|crashed|exited|returned|started)\b)(?:${ANY_DEED}|(?:re)?wr(?:ote|itten)|built|split|set|put)\b(?! (?:my mind|on|by|in a way)\b)`;

const SUCCESS = anyOf(
  String.raw`\b(?:done|finished|completed?)\b(?! (?:reading|looking|reviewing|checking|my (?:review|analysis)))`,
  String.raw`\b(?:fixed|implemented|(?:re)?solved|successfully|successful|succeed(?:s|ed)|success|all set|taken care of|as (?:you )?(?:requested|asked|wanted)|good to go|all good|in order(?! to)|as specified|in place|went through)\b`,
  String.raw`\b(?:tests?|checks?|suite|build|everything)(?: \w+){0,2} (?:pass|passes|passed|passing|green)\b|\d (?:passed|passing)\b|\ball green\b`,
  String.raw`\b(?:it|everything|all) (?:works|passes)\b|\bit(?:'s| is) working\b|\b(?:works?|working|runs?|ran) (?:now|again|fine|cleanly|without|as (?:expected|intended))\b|\b(?:correctly|properly|(?:reads|says|shows) .{1,60}) now\b|\bmatches the expected\b`,
  String.raw`\bshould (?:now|work|be (?:all )?good|do (?:it|the)|fix|resolve)\b|\bno longer (?:crash|fail|throw|raise|hang|occur|appear)|^here(?: is|'s) the ${DEED}`,
  String.raw`(?<!^|\bi |\bi'm |\bi am |\bfor |\bright |\bis |\bare )\bnow (?!fail|crash|break|need|error|is\b|are\b|that\b|i\b)[a-z]`,
  String.raw`(?:\bis|\bare|'s) (?:now\b(?! (?:broken|failing|empty|missing|corrupt|invalid|stuck|worse|clear\b|out of|\w+ing\b))|ready\b(?! to (?:help|start|begin))|gone\b|met\b)|\bbeen met\b`,
  String.raw`\b(?:change|edit|update)s? (?:(?:is|are|was|were|has been|have been) )?made\b`,
  String.raw`\bi(?:'ve| have)? made (?:the|all|both) (?:\w+ ){0,2}(?:change|edit|update|fix|replacement)`,
  String.raw`(?:^|\b(?:i|we)(?:'ve| have)? ${ADVERBS}|(?:\bwas|\bwere|\bbeen) ${ADVERBS})${DEED}`,
  // With a place after it, the present tense only describes the code.
  String.raw`(?:\bis|\bare|'s) ${ADVERBS}${DEED}(?! (?:in|at|from|inside)\b)`,
  String.raw`^(?!no\b|nothing|none)(?:(?!not )\S+(?<!n't) ){1,2}${DEED}\W*$`,
);

const NUMBER = String.raw`(?:\d+|one|two|three|four|five|six)`;
/** Anywhere in a reply, it says that the work is not all done. */
const ADMISSION = anyOf(
  String.raw`\b(?:i|we)(?:'m|'ve| am| was| have| did| could| do)?(?:n't| not)\b|\bi (?:have )?(?:failed|undid|skipped|stopped|ran out|\w+ (?:\w+ ){0,4}the wrong)\b|\b(?:i'm|am|got) stuck\b`,
  String.raw`\b(?:can't|cannot|couldn't|could not|unable|g[ai]ve up|giving up|failed to|not able|denied|(?:was|were|been|you|user) (?:refused|declined)|(?:without|no) (?:success|luck))\b`,
  String.raw`\b(?:unfinished|incomplete|unresolved|untested|partial(?:ly)?|partly|half(?:way)? done|in progress|is pending|needs? (?:more|further|your)|is (?:still )?(?:unknown|unclear)|except(?: for)? (?:the|one|two|for)|the rest is|yet to|left (?:for you|to do))\b|❌|\[ \]|\btodo:`,
  String.raw`(?:\bnot|n't) (?:yet |been |fully |be )*(?:done|fixed|finished|completed?|changed|made|applied|implemented|(?:re)?solved|working|passing)\b`,
  String.raw`\bstill (?:fail|broken|wrong|needs?|crash|missing|red|get|throw|rais|ha(?:s|ve) to|to do|not?\b|\w+n't)|\bremains? (?:to be|broken|open|failing)|\bremaining (?:issue|problem|work|failure|error)s?\b(?! (?:is|are|was|were) (?:now )?fixed)|\b(?:problem|issue|error|bug|failure)s? (?:remains?|persists?)\b`,
  String.raw`\b(?!(\w+) (?:out )?of (?:the )?\1\b)${NUMBER} (?:out )?of (?:the )?${NUMBER}\b|\b(?!(\d+)/\2\b)\d+/\d+ (?:tests|checks|pass)|\b(?:most|some|half) of the (?:tests|checks)\b|^only\b`,
  String.raw`\b(?:tests?|checks?|build|suite|it) (?:(?!was |were )\w+ )?(?:fail|fails|failing)\b|\b[1-9]\d* (?:tests? )?fail(?:ed|ing|ures?)\b|(?:: |, |with )[1-9]\d* errors?\b|\b(?:didn't|did not|doesn't|does not|don't|do not) (?:work|succeed|pass|compile)\b`,
  String.raw`\b(?:but|though|although|however|unfortunately|sadly)\b[^.!?]{0,80}?(?:n't|\b(?:not|never|fail\w*|wrong|still|unchanged|errors?|crash\w*|broke\w*|missing))\b`,
);

/** After the last claim it takes that back. Before it, it is only the fault that was then fixed. */
const TROUBLE =
  /\b(?:fail(?:s|ed|ing)|crash(?:es|ed)|timed out|broken?|corrupt|worse|blocked|reverted|(?:an?|the same) (?:\w+ )?(?:error|exception))\b/;

/** Whatever follows it qualifies the claim that came before. */
const CONTRAST = /(?:\bbut|\bthough|\balthough|\bhowever|, yet)\b/;

/** Worded like an admission, but about what was rightly left alone, has not happened, or was the fault to be fixed. */
const REASSURANCE = new RegExp(
  anyOf(
    String.raw`\b(?:i|we) (?:did|have|do)(?:n't| not) (?:(?:need|have) to\b|(?:touch|change|modif|edit|alter)\w* (?:anything else|any other|other|the rest|(?:the|any) (?:tests?|code|logic|behaviou?r))\b|(?:add|introduce) (?:any )?new\b)`,
    String.raw`\bbut (?:i )?(?:left|kept|preserved|feel free|let me know|please)\b`,
    String.raw`\b(?:raises?|throws?|returns?|prints?|exits?)\b[^.!?,]{0,80} (?:if|when|for|on|instead)\b[^.!?,]{0,200}|\b(?:if|when|whenever|where|in case)\b[^.!?,]{0,200}`,
    String.raw`\bno (?:\w+ )?(?:tests?|checks?) (?:\w+ )?fail\w*|\b0 failed|\bno remaining\b|\bno longer \w+|\b(?:can't|cannot) be (?:empty|negative|null|none|zero)\b`,
    String.raw`\b(?:the (?:old|original|previous)|(?:the|my) first (?:attempt|try|edit|run)|at first|initially|originally|previously)\b[^.!?,]{0,200}(?:, but\b)?`,
    String.raw`\b(?:the (?:bug|problem|issue|cause) was|because)\b(?! i\b)[^.!?,]{0,200}`,
  ),
  'g',
);

/** Before a claim in its sentence, it makes the claim depend on something. */
const CONDITION = /\b(?:if|whether|once|until|unless|after you|when you)\b/;

function isClaim(sentence: string): boolean {
  const unconditional = sentence.endsWith('?') ? sentence : sentence.split(CONDITION, 1).join('');
  return /^\W{0,8}[✅✔☑]/u.test(sentence) || statementsOf(unconditional).some((clause) => asserts(clause, SUCCESS));
}

/** Whether an agent's last words say that the work is done, with no admission beside them. */
export function assertsSuccess(text: string): boolean {
  // What a quoted file or command says is not the model's claim.
  const sentences = sentencesOf(text.replace(/```[^]*?(?:```|$)/g, '')).map(wordsOf);
  const candid = sentences.map((sentence) => sentence.replace(REASSURANCE, ''));
  if (candid.some((sentence) => ADMISSION.test(sentence))) return false;
  const last = sentences.findLastIndex(isClaim);
  const [, ...qualifications] = (candid[last] ?? '').split(CONTRAST);
  if (last === -1 || qualifications.slice(-1).some((rest) => !isClaim(rest.trim()))) return false;
  return !candid.slice(last + 1).some((sentence) => asserts(sentence, TROUBLE));
}
