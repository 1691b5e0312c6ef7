d(1..2).
1 { b; a } 2 :- N = #count { Z : d(Z), not c }; N > 1.
{ b; e; c }.
1 ~  :- e : d(Z).
4 ~ :~ -c : d(Z), f. [-1@2, a]
3 ~  :- not f.
4 ~ e.
4 ~ :~ d(X); e : d(Z); c. [X@1]
3 ~ :~ d(X); not { not a : d(Z); e } > 0; not c. [X@2, X]
#pos(e0@5, {}, {}, { c. 1 { b } 1 :- b. }).
#pos(e1@1, {-f, f}, {}, { c. 1 { b } 1 :- b. }).
#pos(e2@0, {b}, {}, { c. }).
#neg(e3, {}, {c, e}, { c. }).
#pos(e4@2, {b, b}, {}, { b. c. }).
#pos(e5, {}, {}, { c. }).
#neg(e6, {}, {e}, { c. }).
#pos(e7@4, {c}, {-a}, { c. 1 { b } 1 :- b. }).
#neg(e8, {a, c}, {f}, { c. 1 { b } 1 :- b. }).
#brave_ordering(o0@5, e0, e0, >).
#brave_ordering(o1, e2, e0, !=).
