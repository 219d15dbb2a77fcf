/** The standard abbreviations of the Leipzig Glossing Rules (Comrie, Haspelmath and Bickel), with their meanings. */
export const LEIPZIG: ReadonlyMap<string, string> = new Map(
  `1 first person|2 second person|3 third person|A agent-like argument of a transitive verb|ABL ablative|ABS absolutive
ACC accusative|ADJ adjective|ADV adverbial|AGR agreement|ALL allative|ANTIP antipassive|APPL applicative|ART article
AUX auxiliary|BEN benefactive|CAUS causative|CLF classifier|COM comitative|COMP complementiser|COMPL completive
COND conditional|COP copula|CVB converb|DAT dative|DECL declarative|DEF definite|DEM demonstrative|DET determiner
DIST distal|DISTR distributive|DU dual|DUR durative|ERG ergative|EXCL exclusive|F feminine|FOC focus|FUT future
GEN genitive|IMP imperative|INCL inclusive|IND indicative|INDF indefinite|INF infinitive|INS instrumental
INTR intransitive|IPFV imperfective|IRR irrealis|LOC locative|M masculine|N neuter|NEG negation|NMLZ nominaliser
NOM nominative|NPST non-past|NSG non-singular|OBJ object|OBL oblique|P patient-like argument of a transitive verb
PASS passive|PFV perfective|PL plural|POSS possessive|PRED predicative|PRF perfect|PRS present|PROG progressive
PROH prohibitive|PROX proximal|PST past|PTCP participle|PURP purposive|Q question marker|QUOT quotative
RECP reciprocal|REFL reflexive|REL relative|RES resultative|S single argument of an intransitive verb|SBJ subject
SBJV subjunctive|SG singular|TOP topic|TR transitive|VOC vocative`
    .split(/[|\n]/)
    .map((entry) => [entry.slice(0, entry.indexOf(" ")), entry.slice(entry.indexOf(" ") + 1)]),
);

/** Spells out a gloss such as `3SG.POSS`, if all its parts are standard. */
export function meaningOf(gloss: string): string | undefined {
  const meanings = gloss.split(/[.:]|(?<=^\d|\.\d)(?=\p{Lu})/u).map((part) => LEIPZIG.get(part));
  return meanings.includes(undefined) ? undefined : meanings.join(" ");
}
