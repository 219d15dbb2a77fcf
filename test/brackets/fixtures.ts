export const TREEBANK = `(ROOT (S (NP-SBJ (D ka) (N mosi)) (VP (V tulu) (NP (D ka) (N pela)))))
(ROOT (S (NP-SBJ (D zib) (N pela)) (VP (V runo))))
(ROOT (S (NP-SBJ (N wena)) (VP (V tulu) (NP (D zib) (N mosi)) (PP (P ef) (NP (N pela))))))
(ROOT (S (NP-SBJ (D ka) (N wena)) (VP (V runo) (PP (P ef) (NP (D ka) (N mosi))))))
(ROOT (S (NP-SBJ (N mosi)) (VP (V tulu) (NP (N wena)))))
`;
