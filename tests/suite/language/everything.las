% Every directive, and every form of rule.
%@ flags -ml=2 --max-rule-length=3
%@ piece on(Row,Col) ●
#const size = 2.
#show on/2.
cell(1..size, (1;2)). name("a \"b\"\n\\"). -off(0x10, -3).
{ on(X,Y) : cell(X,Y) } size.
1 <= #sum { X,Y : pick(X,Y) : cell(X,Y) } < 9 :- not not on(1,1).
left(X); right(X) : name(_) :- cell(X,_), 0 < X <= size.
full :- on(X,Y) : cell(X,Y); #count { X : on(X,_) } >= |1-size|**2.
:~ on(X,Y). [-X@Y+1, (X,)]
#minimize { 1@2,X : left(X) }.
%* a block
   comment *%
#pos(p1@3, {on(1,1..2)}, {on(2,_)}, { extra. { more } :- extra. }).
#pos(p2, {}, {full}).
#neg({on(1,1), on(2,2)}, {}).
#brave_ordering(p1, p2).
#cautious_ordering(o@2, p2, p1, !=).
2 ~ :- on(X,Y), on(Y,X), X < Y.
1 ~ :~ full. [1@1]
#modeh(busy(var(row))).
#modeha(1, mark(var(row), const(colour))).
#modeb(2, on(var(row),var(row)), (positive, symmetric)).
#modeb(1, var(row) > const(limit)).
#modeo(1, left(var(row)), (positive)).
#modec(right(var(row)), (positive)).
#constant(colour, (red;green)).
#constant(limit, size-1).
#maxv(2). #minhl(1). #maxhl(1). #maxp(1). #weight(row). #max_penalty(30).
#disallow_multiple_head_variables.
#bias("
  :- body(bin_exp(\">\",_,size)). % no such rule
  :- head(busy(X)), not body(on(X,_)).
").
P(X) :- Q(X), copy(P,Q).
#predicate(known, left/1). #predicate(fresh, twin/1).
#modem(2, copy(fresh/1, known/1)).
