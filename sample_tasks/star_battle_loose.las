% Star Battle, as the paper learned it: the result covers every example, and
% yet it allows boards with too few stars. Browse its boards to find one, reject
% it, and go on until only legal boards remain. docs/tutorial.md walks through it.
%
% A legal board has one star in each row, column and field, and no two touch.

%@ piece star((Row,Col)) ★
%@ region in_field((Row,Col),Value)

% One layout for all examples.
in_field((1,1..2),1). in_field((1,3..5),2). in_field((2,1..2),1).
in_field((2,3..4),2). in_field((2,5),3). in_field((3,1),1).
in_field((3,2..3),4). in_field((3,4..5),3). in_field((4,1..3),4).
in_field((4,4..5),3). in_field((5,1),4). in_field((5,2..4),5).
in_field((5,5),3).
cell(C) :- in_field(C,F).
field(F) :- in_field(C,F).

% Two cells that cannot both have a star: by row, column, field, or touch.
clash((R,C1),(R,C2)) :- cell((R,C1)), cell((R,C2)), C1 < C2.
clash((R1,C),(R2,C)) :- cell((R1,C)), cell((R2,C)), R1 < R2.
clash(A,B) :- in_field(A,F), in_field(B,F), A < B.
clash((R,C1),(R+1,C2)) :- cell((R,C1)), cell((R+1,C2)), |C1 - C2| = 1.

some_star :- star(C).
has_star(F) :- star(C), in_field(C,F).

#pos(p1, {star((1,4)), star((2,1))}, {star((1,1))}).
#pos(p2, {star((1,1)), star((5,3))}, {}).

% Each of these has too many stars somewhere. None has too few.
#neg(n1, {star((1,1)), star((1,4))}, {}).
#neg(n2, {star((1,3)), star((2,2))}, {}).
#neg(n3, {star((3,2)), star((5,1))}, {}).

3 ~ 0 { star(C) } 1 :- cell(C).
3 ~ :- star(A), star(B), clash(A,B).

% The examples need neither of these, so the shortest hypothesis has neither.
1 ~ :- not some_star.
2 ~ :- field(F), not has_star(F).
