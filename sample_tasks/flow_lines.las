% Flow Lines: join each pair of dots with a pipe. Pipes may not cross or branch,
% and together they must fill the board.
% After section 5.3 of T. Dreossi, "Exploring ILASP Through Logic Puzzles
% Modelling" (CILC 2023).

%@ board 5 x 5
%@ link link((Row,Col),(Row2,Col2))
%@ piece dot((Row,Col),Value) ●
%@ shade colour((Row,Col),Value)

#const n = 5.
cell((1..n,1..n)).

% A link goes right or down, so that each has one name.
next_to((R,C),(R,C+1)) :- cell((R,C)), cell((R,C+1)).
next_to((R,C),(R+1,C)) :- cell((R,C)), cell((R+1,C)).
joined(A,B) :- link(A,B).
joined(B,A) :- link(A,B).
links(A,N) :- cell(A), N = #count { B : joined(A,B) }.

% Colour flows from the dots along the links. A closed loop gets none.
is_dot(A) :- dot(A,P).
colour(A,P) :- dot(A,P).
colour(B,P) :- colour(A,P), joined(A,B).
coloured(A) :- colour(A,P).

% Each context is a puzzle: where its dots are.
#pos(p1, {link((1,1),(1,2)), link((4,2),(4,3))}, {}, {
  dot((1,1),red). dot((3,4),red). dot((1,5),blue). dot((5,3),blue).
  dot((3,3),green). dot((5,2),green). dot((3,2),yellow).
  dot((4,4),yellow).
}).
#pos(p2, {link((1,1),(1,2))}, {link((1,1),(2,1))}, {
  dot((1,1),red). dot((1,5),red). dot((2,1),blue). dot((5,1),blue).
  dot((3,3),green). dot((4,5),green).
}).

% A pipe that runs on through a dot.
#neg(n1, {link((3,3),(3,4)), link((3,2),(3,3))}, {}, {
  dot((1,1),red). dot((1,5),red). dot((2,1),blue). dot((5,1),blue).
  dot((3,3),green). dot((4,5),green).
}).
% A pipe that stops short, or leaves a corner out.
#neg(n2, {link((4,5),(5,5))}, {link((5,4),(5,5))}, {
  dot((1,1),red). dot((1,5),red). dot((2,1),blue). dot((5,1),blue).
  dot((3,3),green). dot((4,5),green).
}).
% A pipe between two colours.
#neg(n3, {link((1,1),(2,1))}, {}, {
  dot((1,1),red). dot((1,5),red). dot((2,1),blue). dot((5,1),blue).
  dot((3,3),green). dot((4,5),green).
}).
% A loop with no dot on it. The paper's result allows broken paths like this.
#neg(n4, {
  link((4,2),(4,3)), link((4,2),(5,2)), link((4,3),(5,3)), link((5,2),(5,3))
}, {}, {
  dot((1,1),red). dot((1,5),red). dot((2,1),blue). dot((5,1),blue).
  dot((3,3),green). dot((4,5),green).
}).

3 ~ 0 { link(A,B) } 1 :- next_to(A,B).

2 ~ :- is_dot(A), not links(A,1).
3 ~ :- cell(A), not is_dot(A), not links(A,2).
3 ~ :- colour(A,P), colour(A,Q), P != Q.
2 ~ :- cell(A), not coloured(A).

% Near misses: the first two are true but too weak, and the last is too strong.
1 ~ :- links(A,0).
1 ~ :- links(A,4).
2 ~ :- cell(A), not links(A,2).
