d(1..2).
b; p(Y); a :- d(Y); not p(3-Y).
b; q(1); q(Y) :- d(Y); not a; a.
{ p(2) }.
#modeb(1, r((var(t),var(t))), (anti_reflexive)).
#modeb(1, a, (positive)).
#modeha(-p(var(t))).
#maxv(1). #maxhl(1). #maxp(1). #weight(-1).
#neg(e0, {q(1), p(1)}, {}, {  }).
#neg(e1, {q(2)}, {}, {  }).
#pos(e2, {a}, {q(2)}, {  }).
