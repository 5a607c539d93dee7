const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** These stand before what they belong to, so they never end a sentence. */
const LEADING =
  setOf(`Mr Mrs Ms Mx Messrs Mme Mlle Dr Drs Prof Rev Fr Hon Pres Gov Sen Rep Gen Col Maj Capt Cmdr Adm Lt Sgt
  Cpl Pvt Det Insp Supt Mt Ft e.g i.e E.g cf Cf viz vs v approx Approx ca incl excl esp`);

/** These are also words, and abbreviations only before a number: "No. 5", "fig. 2". */
const NUMBERING = setOf("no nos fig figs art sec sect ch chap para pp p vol op ref eq ex ext apt est max min tel c");

const OTHERS = setOf(`Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Mon Tue Tues Wed Thu Thur Thurs Fri Sat Sun
  Inc Corp Co Cos Ltd Bros Assn Assoc Dept Univ Inst Jr Sr Esq St Ave Blvd Rd Hwy Ph.D
  Ala Ariz Calif Colo Conn Fla Ga Ill Ind Kan Ky Md Mass Mich Minn Neb Nev Okla Ore Pa Tenn Tex Va Vt Wash Wis Wyo
  al etc ibid ed eds inc dept govt misc asst avg ft yd yds lb lbs oz pt qt gal sq hr hrs mins secs wk yr yrs mph pct tsp tbsp`);

const INITIALS = /^(?:(?:\p{L}\.)+\p{L}|[A-HJ-Z])$/u;

/** Words that are capitalised only because they open a sentence. */
const OPENER =
  /^["'“‘([]?(?:The|A|An|I|He|She|It|We|You|They|This|That|These|Those|There|His|Her|Its|Our|My|Their|But|And|Then|However|In|On|At|If|When|What|Why|How|Who|After|As|So|Now|Some|Most|Nobody|No|Please|Do|Did|Is|Was)(?![\p{L}.])/u;

/** Whether the full stop between `word` and the text `after` its space is an abbreviation's, and ends no sentence. */
export function isAbbreviation(word: string, after: string): boolean {
  if (LEADING.has(word)) return true;
  if (NUMBERING.has(word.toLowerCase()) && /^\d/.test(after)) return true;
  return (OTHERS.has(word) || INITIALS.test(word)) && after !== "" && !OPENER.test(after);
}
