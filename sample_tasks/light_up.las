% Light Up: place bulbs so that every open cell is lit. A bulb shines along its
% row and column up to the next wall, and must not shine on another bulb.
% A number on a wall says how many bulbs stand beside it.

% laslab knows no puzzle: these five lines are all that draws this one.
%@ board 5 x 5
%@ piece bulb((Row,Col)) ☀
%@ piece wall((Row,Col)) █
%@ label clue((Row,Col),Value)
%@ shade lit((Row,Col))

#const n = 5.
cell((1..n,1..n)).
open(A) :- cell(A), not wall(A).

direction(0,1). direction(1,0). direction(0,-1). direction(-1,0).
step((R,C),(R+Y,C+X),(Y,X)) :- cell((R,C)), direction(Y,X), open((R+Y,C+X)).
ray(A,B,D) :- open(A), step(A,B,D).
ray(A,C,D) :- ray(A,B,D), step(B,C,D).
sees(A,B) :- ray(A,B,D).

lit(A) :- bulb(A).
lit(B) :- bulb(A), sees(A,B).
beside(A,N) :- wall(A), N = #count { B : bulb(B), step(A,B,D) }.

% Each context is a puzzle: its walls, and the numbers on them.
#pos(p1, {bulb((1,2)), bulb((1,4))}, {}, {
  wall((1,3)). wall((2,5)). wall((3,2)). wall((3,4)). wall((4,1)).
  wall((5,3)). clue((1,3),2). clue((3,2),1). clue((3,4),0).
  clue((2,5),0). clue((5,3),1).
}).
#pos(p2, {bulb((1,2)), bulb((2,1))}, {bulb((3,2))}, {
  wall((2,2)). wall((2,4)). wall((4,2)). wall((4,4)). clue((2,2),2).
}).

% Bulbs that shine on each other, a dark cell, a number that is not met.
#neg(n1, {bulb((5,1)), bulb((5,5))}, {}, {
  wall((2,2)). wall((2,4)). wall((4,2)). wall((4,4)). clue((2,2),2).
}).
#neg(n2, {}, {lit((1,1))}, { wall((1,2)). wall((2,1)). }).
#neg(n3, {bulb((1,2)), bulb((2,1)), bulb((3,2))}, {}, {
  wall((2,2)). wall((2,4)). wall((4,2)). wall((4,4)). clue((2,2),2).
}).

3 ~ 0 { bulb(A) } 1 :- open(A).

#modeb(2, bulb(var(cell)), (positive)).
#modeb(1, open(var(cell)), (positive)).
#modeb(1, lit(var(cell))).
#modeb(1, sees(var(cell),var(cell)), (positive, symmetric, anti_reflexive)).
#modeb(1, clue(var(cell),var(number)), (positive)).
#modeb(1, beside(var(cell),var(number)), (negative)).
#maxv(2).
