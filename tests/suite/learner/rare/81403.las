d(1..2).
b :- b; not f.
{ b; f; b; e }.
:~ d(X); not e; e. [X@1, X]
2 ~ :~ d(X); #sum+ { Z : d(Z), c; 2 : e } >= X; f. [-1@1, X]
1 ~ b; c :- e.
3 ~  :- not b; not f.
#pos(e0, {f}, {}, { f. }).
#pos(e1@1, {}, {a, b}, { f. }).
#pos(e2, {e, -e}, {}, { f. }).
#cautious_ordering(o0@1, e1, e1, >=).
#cautious_ordering(o1, e1, e2, <=).
#cautious_ordering(o2, e0, e1, <).
#cautious_ordering(o3, e0, e0, >=).
