// The written formulas with one `Role` atom, as `.mln` text: `p` is the predicate and `a` the candidate. Each gives every
// role a weight for every combination of values that training meets.

/** For every corpus. */
export const commonTemplates = `
// Position and syntax
Distance(p, a, +n) ^ Pos(a, +t) => Role(p, a, +r)
Path(p, a, +h) => Role(p, a, +r)
Function(p, a, +f) ^ Pos(p, +t) => Role(p, a, +r)
PosPath(p, a, +h) ^ Side(p, a, +s) => Role(p, a, +r)
Path(p, a, +h) ^ Frame(p, +c) => Role(p, a, +r)
Rel(a, +d) ^ Side(p, a, +s) ^ Subject(p, a, +x) => Role(p, a, +r)
PassiveSlot(p, a, +x) ^ Pos(a, +t) => Role(p, a, +r)
Case(a, +x) ^ Path(p, a, +h) ^ Voice(p, +o) => Role(p, a, +r)

// Other predicates and rivals on the way
PredicatesBetween(p, a, +x) ^ Side(p, a, +s) ^ Status(a, +x2) => Role(p, a, +r)
Rank(p, a, +x) ^ Rel(a, +d) ^ Side(p, a, +s) ^ PredicatesBetween(p, a, +x2) => Role(p, a, +r)
Status(a, +x) ^ Path(p, a, +h) => Role(p, a, +r)

// The candidate's words
Word(a, +w) => Role(p, a, +r)
Marker(a, +m) => Role(p, a, +r)
FirstWord(a, +x) => Role(p, a, +r)

// The predicate's word
Lemma(p, +l) => Role(p, a, +r)
Lemma(p, +l) ^ Function(p, a, +f) => Role(p, a, +r)
Lemma(p, +l) ^ Rel(a, +d) => Role(p, a, +r)
Lemma(p, +l) ^ Pos(a, +t) ^ Side(p, a, +s) => Role(p, a, +r)
Lemma(p, +l) ^ Marker(a, +m) => Role(p, a, +r)
Lemma(p, +l) ^ Lemma(a, +l2) => Role(p, a, +r)
`;

/** For a corpus of a few thousand predicates, and for trees with mistakes. */
export const robustTemplates = `
// Short conjunctions, which few sentences can support
Side(p, a, +s) => Role(p, a, +r)
Distance(p, a, +n) => Role(p, a, +r)
Pos(a, +t) ^ Side(p, a, +s) => Role(p, a, +r)
Rel(a, +d) => Role(p, a, +r)
Rel(a, +d) ^ Side(p, a, +s) => Role(p, a, +r)
Shape(p, a, +g) ^ Side(p, a, +s) => Role(p, a, +r)
Path(p, a, +h) ^ Side(p, a, +s) => Role(p, a, +r)
Link(p, a, +k) ^ Side(p, a, +s) => Role(p, a, +r)
Lemma(a, +l) ^ Side(p, a, +s) => Role(p, a, +r)
Lemma(p, +l) ^ Side(p, a, +s) => Role(p, a, +r)
Lemma(p, +l) ^ Status(a, +x) ^ Side(p, a, +s) => Role(p, a, +r)

// Word order, for where the tree is wrong
VerbsBetween(p, a, +x) ^ Side(p, a, +s) ^ Pos(a, +t) => Role(p, a, +r)
NounsBetween(p, a, +x) ^ VerbsBetween(p, a, +x2) ^ Side(p, a, +s) ^ Pos(a, +t) => Role(p, a, +r)
VerbsBetween(p, a, +x) ^ Side(p, a, +s) ^ Rel(a, +d) => Role(p, a, +r)
VerbsBetween(p, a, +x) ^ Side(p, a, +s) ^ Lemma(a, +l) => Role(p, a, +r)
PredicatesBetween(p, a, +x) ^ Side(p, a, +s) ^ Rel(a, +d) => Role(p, a, +r)
PredicatesBetween(p, a, +x) ^ Side(p, a, +s) ^ Lemma(a, +l) => Role(p, a, +r)
PredicatesBetween(p, a, +x) ^ Side(p, a, +s) ^ Frame(a, +c) => Role(p, a, +r)
SubjectsBetween(p, a, +x) ^ Side(p, a, +s) ^ Rel(a, +d) ^ Rank(p, a, +x2) => Role(p, a, +r)
WordBefore(a, +x) ^ Side(p, a, +s) => Role(p, a, +r)
WordAfter(a, +x) ^ Side(p, a, +s) => Role(p, a, +r)
PosBefore(a, +x) ^ Pos(a, +t) ^ Side(p, a, +s) => Role(p, a, +r)
PosAfter(a, +x) ^ Pos(a, +t) ^ Side(p, a, +s) => Role(p, a, +r)
WordAfter(p, +x) ^ Pos(a, +t) ^ Side(p, a, +s) => Role(p, a, +r)
`;

/** Added to those from about 1,500 predicates. */
export const contextTemplates = `
// The predicate's place in its sentence
Rel(p, +d) ^ Link(p, a, +k) => Role(p, a, +r)
Rel(p, +d) ^ Side(p, a, +s) ^ Shape(p, a, +g) => Role(p, a, +r)
WordBefore(p, +x) ^ Side(p, a, +s) ^ Pos(a, +t) => Role(p, a, +r)
Lemma(p, +l) ^ Path(p, a, +h) => Role(p, a, +r)
Link(p, a, +k) ^ Tag(a, +t) => Role(p, a, +r)
Path(p, a, +h) ^ Distance(p, a, +n) => Role(p, a, +r)
Link(p, a, +k) ^ Frame(p, +c) ^ Side(p, a, +s) => Role(p, a, +r)
`;

/** For a corpus large enough to support long conjunctions. */
export const detailedTemplates = `
// Modifiers
Lemma(a, +l) ^ Rel(a, +d) => Role(p, a, +r)
Lemma(a, +l) ^ Field(p, a, +x) => Role(p, a, +r)
Tag(a, +t) ^ Marker(a, +m) => Role(p, a, +r)
Marker(a, +m) ^ Lemma(a, +l) => Role(p, a, +r)
LastLemma(a, +x) => Role(p, a, +r)
Suffix(a, +x) ^ Rel(a, +d) => Role(p, a, +r)
Frame(a, +c) ^ Rel(a, +d) ^ Marker(a, +m) => Role(p, a, +r)
Modifier(a, +x) ^ Rel(a, +d) => Role(p, a, +r)
EdgeBefore(a, +x) ^ EdgeAfter(a, +x2) ^ Rel(a, +d) => Role(p, a, +r)
WordAfter(a, +x) ^ Rel(a, +d) => Role(p, a, +r)

// Paths in context
Path(p, a, +h) ^ Side(p, a, +s) ^ Voice(p, +o) => Role(p, a, +r)
Path(p, a, +h) ^ Lemma(p, +l) => Role(p, a, +r)
Path(p, a, +h) ^ Lemma(a, +l) => Role(p, a, +r)
Path(p, a, +h) ^ Tag(a, +t) => Role(p, a, +r)
Path(p, a, +h) ^ Tag(p, +t) ^ Subject(p, a, +x) => Role(p, a, +r)
Path(p, a, +h) ^ Marker(a, +m) ^ Pos(p, +t) => Role(p, a, +r)
Path(p, a, +h) ^ Marker(p, +m) => Role(p, a, +r)
Path(p, a, +h) ^ Distance(p, a, +n) => Role(p, a, +r)
Path(p, a, +h) ^ Rivals(p, a, +x) ^ Side(p, a, +s) => Role(p, a, +r)
Path(p, a, +h) ^ TopLemma(p, a, +x) => Role(p, a, +r)
Path(p, a, +h) ^ TopFrame(p, a, +x) => Role(p, a, +r)
Path(p, a, +h) ^ Field(p, a, +x) ^ Owned(p, a, +x2) => Role(p, a, +r)
Link(p, a, +k) ^ Path(p, a, +h) => Role(p, a, +r)
Shape(p, a, +g) ^ Rel(a, +d) ^ Owned(p, a, +x) => Role(p, a, +r)
WordBefore(p, +x) ^ Path(p, a, +h) => Role(p, a, +r)
WordAfter(p, +x) ^ Distance(p, a, +n) => Role(p, a, +r)

// How each predicate uses its frames
Function(p, a, +f) ^ Lemma(p, +l) ^ Frame(p, +c) => Role(p, a, +r)
Function(p, a, +f) ^ Lemma(p, +l) ^ Complements(p, +c) => Role(p, a, +r)
Function(p, a, +f) ^ Complements(p, +c) => Role(p, a, +r)
Function(p, a, +f) ^ Lemma(a, +l) => Role(p, a, +r)
Function(p, a, +f) ^ Ending(p, +x) => Role(p, a, +r)
Function(p, a, +f) ^ Stem(p, +x) => Role(p, a, +r)
Link(p, a, +k) ^ Lemma(p, +l) ^ Particle(p, +x) => Role(p, a, +r)
Tag(p, +t) ^ Tag(a, +t2) ^ Side(p, a, +s) => Role(p, a, +r)

// Light verbs and the nouns that they support
Link(p, a, +k) ^ Lemma(p, +l) ^ ObjectStatus(p, +x) => Role(p, a, +r)
Link(p, a, +k) ^ Lemma(p, +l) ^ ObjectLemma(p, +x) => Role(p, a, +r)
Status(a, +x) ^ Path(p, a, +h) ^ Lemma(p, +l) => Role(p, a, +r)
Status(p, +x) ^ Shape(p, a, +g) ^ TopLemma(p, a, +x2) ^ Pos(p, +t) => Role(p, a, +r)
Ascent(p, a, +x) ^ TopLemma(p, a, +x2) ^ Lemma(p, +l) => Role(p, a, +r)
`;
