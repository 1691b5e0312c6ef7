% The sliding puzzle, 3 x 3: slide tiles into the gap until they are in order.
% After section 5.4 of T. Dreossi, "Exploring ILASP Through Logic Puzzles
% Modelling" (CILC 2023).

% `Step` makes frames, which the board can step through or play.
%@ label value(Row,Col,Step,Value) blank 9

#const n = 3.
#const gap = n*n.
#const last = 9.
tile(1..gap-1).
turn(1..last-1).

% The background knows what a move does: a tile and the gap change places.
% It does not know which moves are allowed, nor what they are for.
value(R,C,S+1,N) :- move(N,S), value(R,C,S,gap).
value(R,C,S+1,gap) :- move(N,S), value(R,C,S,N).
value(R,C,S+1,N) :- value(R,C,S,N), tile(N), turn(S), not move(N,S).
value(R,C,S+1,gap) :- value(R,C,S,gap), turn(S), not moved(S).
moved(S) :- move(N,S).

beside_gap(N,S) :-
    value(R1,C1,S,N), value(R2,C2,S,gap), |R1 - R2| + |C1 - C2| = 1.
scrambled(S) :- value(R,C,S,N), N != n*(R-1) + C.

% Each context is a starting position. This one takes six moves,
#pos(p1, {move(7,1), move(4,2)}, {}, {
  value(1,1,1,4). value(1,2,1,1). value(1,3,1,3).
  value(2,1,1,7). value(2,2,1,2). value(2,3,1,5).
  value(3,1,1,9). value(3,2,1,8). value(3,3,1,6).
}).
% and this one two, after which nothing moves.
#pos(p2, {move(5,1), move(8,2)}, {moved(3)}, {
  value(1,1,1,1). value(1,2,1,2). value(1,3,1,3).
  value(2,1,1,4). value(2,2,1,9). value(2,3,1,6).
  value(3,1,1,7). value(3,2,1,5). value(3,3,1,8).
}).

% A tile that jumps.
#neg(n1, {move(8,1), move(5,2)}, {}, {
  value(1,1,1,1). value(1,2,1,2). value(1,3,1,3).
  value(2,1,1,4). value(2,2,1,9). value(2,3,1,6).
  value(3,1,1,7). value(3,2,1,5). value(3,3,1,8).
}).
% A move that is taken back at once.
#neg(n2, {move(2,1), move(2,2)}, {}, {
  value(1,1,1,1). value(1,2,1,2). value(1,3,1,3).
  value(2,1,1,4). value(2,2,1,9). value(2,3,1,6).
  value(3,1,1,7). value(3,2,1,5). value(3,3,1,8).
}).
% A turn that is let pass.
#neg(n3, {}, {moved(1)}, {
  value(1,1,1,1). value(1,2,1,2). value(1,3,1,3).
  value(2,1,1,4). value(2,2,1,9). value(2,3,1,6).
  value(3,1,1,7). value(3,2,1,5). value(3,3,1,8).
}).
% An end with the tiles out of order.
#neg(n4, {scrambled(last)}, {}, {
  value(1,1,1,1). value(1,2,1,2). value(1,3,1,3).
  value(2,1,1,4). value(2,2,1,9). value(2,3,1,6).
  value(3,1,1,7). value(3,2,1,5). value(3,3,1,8).
}).

% When to move: at will, at every turn, or for as long as it takes.
4 ~ 0 { move(N,S) } 1 :- tile(N), turn(S).
3 ~ 1 { move(N,S) : tile(N) } 1 :- turn(S).
4 ~ 1 { move(N,S) : tile(N) } 1 :- turn(S), scrambled(S).

3 ~ :- move(N,S), move(M,S), N != M.
2 ~ :- move(N,S), not beside_gap(N,S).
2 ~ :- move(N,S), move(N,S+1).
2 ~ :- move(N,S), not scrambled(S).
1 ~ :- scrambled(last).
