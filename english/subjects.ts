// The subjects under which the phrasebook files a sense, and the fields that its image can come from.
import { singularOf } from "./nouns.js";

/** Each subject, and then other words for the whole of it. */
const NAMES = `money finance financial monetary payment
  business commerce commercial trade corporate
  work job employment workplace office
  law legal judicial courtroom
  crime criminal
  politics political government
  war military warfare battle army martial combat
  violence violent fighting combat aggression aggressive
  death dying killing morbid
  sex sexual
  romance romantic dating
  family
  religion religious church biblical
  sport sporting athletic
  games
  gambling betting
  health medical medicine illness
  body bodily physiology
  sleep sleeping
  food eating cooking culinary kitchen
  alcohol
  drugs
  clothing clothes dress
  household domestic housework
  transport travel vehicle driving
  sailing nautical naval maritime sea ship
  technology machine mechanical computing
  building construction
  farming agriculture agricultural
  animals
  weather
  education school
  arts theater theatre
  writing
  speech communication speaking talking
  deception lying cheating dishonesty deceit
  insult criticism
  emotion emotional feeling
  thought thinking cognition cognitive mental
  perception
  motion movement spatial
  handling contact
  possession ownership
  society social
  competition
  change
  time
  effort
  anatomy body bodily
  nature`
  .split(/\n\s*/)
  .map((line) => line.split(" "));

export const SUBJECTS = NAMES.map(([subject = ""]) => subject);

/** "war" and "violence" for "combat". */
export function subjectsNamedBy(word: string): string[] {
  const forms = [word, singularOf(word) ?? word, `${word}s`];
  return SUBJECTS.filter((_, at) => NAMES[at]?.some((name) => forms.includes(name)));
}
